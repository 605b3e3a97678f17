// Drizzle's migrator can neither stop at a version nor join a transaction, and a restore needs both.
import type { ClientBase, Pool } from 'pg';
import { APPLIED, currentMigration, migrations } from '../../../db/migration-log.ts';

export function knowsMigration(migration: number): boolean {
  return migrations().some(({ folderMillis }) => folderMillis === migration);
}

/** False until a shop has started on this database, which may not even have its tables. */
export async function hasOwner(pool: Pool): Promise<boolean> {
  const table = await pool.query(`select where to_regclass('public.owner') is not null`);
  return table.rowCount === 1 && (await pool.query('select from public.owner')).rowCount === 1;
}

export async function migrateTo(client: ClientBase, last: number): Promise<void> {
  const current = await currentMigration(client);
  for (const { sql, hash, folderMillis } of migrations()) {
    if (folderMillis <= current || folderMillis > last) continue;
    for (const statement of sql) await client.query(statement);
    await client.query(`insert into ${APPLIED} (hash, created_at) values ($1, $2)`, [
      hash,
      folderMillis,
    ]);
  }
}

/** Object by object, since the shop's role may own neither the schema nor its extensions. */
export async function emptySchema(client: ClientBase): Promise<void> {
  const { rows } = await client.query<{ type: string; identity: string }>(`
    select type, identity from pg_depend d, pg_identify_object(classid, objid, 0)
    where refclassid = 'pg_namespace'::regclass and refobjid = 'public'::regnamespace
      and type in ('table', 'view', 'materialized view', 'sequence', 'type', 'function', 'collation')
      and not exists (
        select from pg_depend part
        where (part.classid, part.objid) = (d.classid, d.objid) and part.deptype in ('e', 'i'))`);
  for (const { type, identity } of rows) {
    await client.query(`drop ${type} if exists ${identity} cascade`);
  }
  await client.query(`delete from ${APPLIED}`);
}

/** Lets `load` fill tables in any order. Every foreign key is checked when it is put back. */
export async function withoutForeignKeysOrTriggers<Result>(
  client: ClientBase,
  load: () => Promise<Result>,
): Promise<Result> {
  const { rows } = await client.query<{ relation: string; lift: string; putBack: string }>(`
    select conrelid::regclass as relation, format('drop constraint %I', conname) as lift,
      format('add constraint %I %s', conname, pg_get_constraintdef(oid)) as "putBack"
    from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace
    union all
    select tgrelid::regclass, format('disable trigger %I', tgname), format('enable trigger %I', tgname)
    from pg_trigger join pg_class on pg_class.oid = tgrelid
    where not tgisinternal and relkind = 'r' and relnamespace = 'public'::regnamespace`);
  for (const { relation, lift } of rows) await client.query(`alter table ${relation} ${lift}`);
  const result = await load();
  for (const { relation, putBack } of rows) {
    await client.query(`alter table ${relation} ${putBack}`);
  }
  return result;
}
