import { randomUUID } from 'node:crypto';
import { open, rename, rm, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { type Pack, pack } from 'tar-stream';
import type { StoredFile } from '../../adapters/storage/storage.ts';
import { checksummed, FORMAT, type Manifest, MANIFEST } from './format.ts';

export type AddEntry = (name: string, content: string | StoredFile) => Promise<void>;

/** Returns the entry's checksum. */
async function append(tar: Pack, name: string, content: string | StoredFile): Promise<string> {
  const { body, size } =
    typeof content === 'string'
      ? { body: Readable.from([Buffer.from(content)]), size: Buffer.byteLength(content) }
      : content;
  let checksum = '';
  const entry = tar.entry({ name, size, mode: 0o600 }) as unknown as NodeJS.WritableStream;
  await pipeline(
    checksummed(body, (sum) => (checksum = sum)),
    entry,
  );
  return checksum;
}

async function packEntries(tar: Pack, fill: (add: AddEntry) => Promise<number>): Promise<void> {
  const createdAt = new Date().toISOString();
  const checksums: Manifest['checksums'] = {};
  const migration = await fill(async (name, content) => {
    checksums[name] = await append(tar, name, content);
  });
  const manifest: Manifest = { format: FORMAT, createdAt, migration, checksums };
  await append(tar, MANIFEST, JSON.stringify(manifest, null, 1));
  tar.finalize();
}

/**
 * `fill` adds the entries, and returns the migration that they were made at. The archive is
 * written aside and then renamed, so that a failure never spoils an earlier one.
 */
export async function writeArchive(
  file: string,
  fill: (add: AddEntry) => Promise<number>,
): Promise<void> {
  const existing = await stat(file).catch(() => null);
  if (existing && !existing.isFile()) throw new Error(`Cannot write ${file}: it is not a file.`);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const output = await open(draft, 'wx', 0o600).catch((error: unknown) => {
    throw new Error(`Cannot write ${file} (${(error as NodeJS.ErrnoException).code ?? ''}).`);
  });
  const tar = pack();
  try {
    await Promise.all([
      pipeline(Readable.from(tar), createGzip(), output.createWriteStream({ flush: true })),
      packEntries(tar, fill),
    ]);
    await rename(draft, file);
  } finally {
    tar.destroy();
    await rm(draft, { force: true });
  }
}
