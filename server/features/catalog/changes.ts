import { sql } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { announce, transact } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { queueJob } from '../../platform/jobs.ts';

/** One writer at a time, so that two never claim one slug. Take it before any row lock. */
export async function lockCatalog(tx: Transaction): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('dungeon-shop catalogue source'))`);
}

/** Runs alone, is all or nothing, and shows on every copy at once. */
export function changeCatalog<Result>(
  deps: Deps,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return transact(deps, async (tx) => {
    await lockCatalog(tx);
    const result = await work(tx);
    await announce(tx, 'catalog');
    return result;
  });
}

/** Run by the sync domain. It is named here so that the domains below that one can queue it. */
export const CATALOG_SYNC = { name: 'sync_catalog', maxAttempts: 5 };

export function queueCatalogSync(tx: Queryable): Promise<void> {
  return queueJob(tx, CATALOG_SYNC, null);
}
