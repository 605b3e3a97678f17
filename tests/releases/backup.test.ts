import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import pg from 'pg';
import { extract } from 'tar-stream';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createDatabase } from '../support/database.ts';
import { BACKUP, type Driver, openDriver, sha256 } from './driver.ts';
import { MOVES } from './moves.ts';
import { PINNED, replay, RESTORED } from './replay.ts';

interface Outline {
  tables: { name: string; columns: string[] }[];
  sequences: { name: string; value: string; isCalled: boolean }[];
  jobs: { task: string; payload: string }[];
}

/** Reads a backup without the shop's own code, which is what is under test. */
async function readBackup(file: string) {
  const entries = new Map<string, Buffer>();
  const archive = extract();
  archive.end(gunzipSync(await readFile(file)));
  for await (const entry of archive) entries.set(entry.header.name, await buffer(entry));
  const under = (prefix: string) => [...entries].filter(([name]) => name.startsWith(prefix));
  const outline: Outline = JSON.parse(String(entries.get('database.json')));
  const tables = outline.tables.map(({ name, columns }, place) => {
    const rows = under(`rows/${place}/`)
      .flatMap(([, batch]): unknown[][] => JSON.parse(String(batch)))
      .map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
    return { name, columns, rows };
  });
  return { ...outline, tables, files: under('files/') };
}

describe.each(PINNED)('the backup of release $name', ({ release }) => {
  let saved: Awaited<ReturnType<typeof readBackup>>;
  let database: Awaited<ReturnType<typeof createDatabase>>;
  let driver: Driver;
  let client: pg.Client;
  const sql = async (text: string) => (await client.query(text)).rows;

  beforeAll(async () => {
    saved = await readBackup(path.join(release, BACKUP));
    database = await createDatabase({ empty: true });
    driver = await openDriver({ release, databaseUrl: database.url });
    client = new pg.Client({ connectionString: database.url, options: '-c timezone=UTC' });
    await client.connect();
    await driver.perform({ command: ['restore', BACKUP] });
  });
  afterAll(async () => {
    await Promise.all([client.end(), driver.close()]);
    await database.drop();
  });

  test('keeps every value of every row', async () => {
    for (const { name, columns, rows } of saved.tables) {
      const values = columns.map(
        (column) => `(${MOVES[`${name}.${column}`] ?? `"${column}"`})::text as "${column}"`,
      );
      const table = MOVES[name] ?? `table "${name}"`;
      const restored = await sql(`select ${values.join()} from (${table}) as "${name}"`);
      // A migration may add rows.
      expect.soft(restored, name).toEqual(expect.arrayContaining(rows));
    }
  });

  test('keeps every file', async () => {
    for (const [name, content] of saved.files) {
      expect(sha256(await readFile(path.join(driver.dataDir, name))), name).toBe(sha256(content));
    }
  });

  test('goes on counting where it stopped', async () => {
    for (const { name, value, isCalled } of saved.sequences) {
      const sequence = MOVES[name] ?? `select last_value, is_called from "${name}"`;
      expect(await sql(sequence), name).toEqual([{ last_value: value, is_called: isCalled }]);
    }
  });

  test('keeps the jobs that were waiting', async () => {
    const queued = await sql(`
      select task_identifier as task, payload::text
      from graphile_worker.jobs join graphile_worker._private_jobs using (id)`);
    for (const { task, payload } of saved.jobs) expect(queued).toContainEqual({ task, payload });
  });

  // Last, since a running shop writes.
  test('reads through the API as it did in that release', async () => {
    // The hourly sweep would delete a cart that has been idle since the release.
    await sql('update cart_items set changed_at = now()');
    await expect(replay(driver, RESTORED)).resolves.toBeUndefined();
  });
});
