// Values travel as Postgres's own text, so that no type loses anything on its way through JavaScript.
import pg, { type ClientBase } from 'pg';
import { only } from '../../../db/connection.ts';
import type { Outline, Table } from './format.ts';

const BATCH_ROWS = 1000;

const quote = pg.escapeIdentifier;
export const qualified = (name: string): string => `public.${quote(name)}`;

interface TypedTable extends Table {
  types: string[];
}

/** Every table there is, without the columns that Postgres computes. */
export async function listTables(client: ClientBase): Promise<TypedTable[]> {
  const { rows } = await client.query<TypedTable>(`
    select relname as name, array_agg(attname::text order by attnum) as columns,
      array_agg(format_type(atttypid, atttypmod) order by attnum) as types
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = 'public'::regnamespace and relkind = 'r'
      and attnum > 0 and not attisdropped and attgenerated = ''
      and pg_class.oid not in (
        select objid from pg_depend where classid = 'pg_class'::regclass and deptype = 'e')
    group by relname order by relname`);
  return rows;
}

export async function* readRows(
  client: ClientBase,
  { name, columns }: Table,
): AsyncGenerator<unknown[]> {
  const values = columns.map((column) => `${quote(column)}::text`).join();
  await client.query(`declare batches cursor for select ${values} from ${qualified(name)}`);
  for (;;) {
    const { rows } = await client.query({ text: `fetch ${BATCH_ROWS} batches`, rowMode: 'array' });
    if (rows.length === 0) break;
    yield rows;
  }
  await client.query('close batches');
}

/**
 * Readies a table for its saved rows. A table or column that the operator added, and so no
 * migration makes, is kept as text.
 */
export async function prepareTable(
  client: ClientBase,
  { name, columns }: Table,
  existing: TypedTable | undefined,
): Promise<TypedTable> {
  const table = qualified(name);
  await client.query(existing ? `truncate ${table}` : `create table ${table} ()`);
  const types = [];
  for (const column of columns) {
    const type = existing?.types[existing.columns.indexOf(column)];
    if (!type) await client.query(`alter table ${table} add ${quote(column)} text`);
    types.push(type ?? 'text');
  }
  return { name, columns, types };
}

/** Takes a batch of `readRows` as JSON, and returns how many rows it held. */
export async function insertRows(
  client: ClientBase,
  { name, columns, types }: TypedTable,
  batch: string,
): Promise<number> {
  const values = types.map((type, index) => `(saved ->> ${index})::${type}`).join();
  const { rowCount } = await client.query(
    `insert into ${qualified(name)} (${columns.map(quote).join()}) overriding system value
     select ${values} from jsonb_array_elements($1) saved`,
    [batch],
  );
  return rowCount ?? 0;
}

export async function readSequences(client: ClientBase): Promise<Outline['sequences']> {
  const { rows: names } = await client.query<{ name: string }>(
    `select sequencename as name from pg_sequences where schemaname = 'public' order by 1`,
  );
  const sequences = [];
  for (const { name } of names) {
    const { rows } = await client.query<{ value: string; isCalled: boolean }>(
      `select last_value as value, is_called as "isCalled" from ${qualified(name)}`,
    );
    sequences.push({ name, ...only(rows) });
  }
  return sequences;
}

export async function setSequences(client: ClientBase, saved: Outline['sequences']): Promise<void> {
  for (const { name, value, isCalled } of saved) {
    await client.query('select setval(to_regclass($1), $2, $3)', [
      qualified(name),
      value,
      isCalled,
    ]);
  }
}

/** Those waiting and those under way, but none that has failed for good, and not the backup itself. */
export async function readJobs(client: ClientBase): Promise<Outline['jobs']> {
  const { rows } = await client.query<Outline['jobs'][number]>(`
    select task_identifier as task, payload::text, jobs.run_at::text as "runAt",
      jobs.max_attempts as "maxAttempts", jobs.key
    from graphile_worker.jobs join graphile_worker._private_jobs using (id)
    where (jobs.attempts < jobs.max_attempts or jobs.locked_at is not null) and task_identifier <> 'make_backup'
    order by id`);
  return rows;
}

/** Queues them anew, since the queue's own tables differ between its versions. */
export async function replaceJobs(client: ClientBase, jobs: Outline['jobs']): Promise<void> {
  await client.query('delete from graphile_worker._private_jobs');
  for (const { task, payload, runAt, maxAttempts, key } of jobs) {
    await client.query(
      'select graphile_worker.add_job($1, $2, run_at => $3, max_attempts => $4, job_key => $5)',
      [task, payload, runAt, maxAttempts, key],
    );
  }
}
