import { lt, ne, sql } from 'drizzle-orm';
import { only, type Queryable, type Transaction } from '../../../db/connection.ts';
import { syncs } from '../../../db/schema/sync.ts';
import type { CatalogSource } from '../../adapters/payments/catalog-source.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import { announce, transact } from '../../platform/changes.ts';
import { deadline } from '../../platform/deadline.ts';
import type { Deps } from '../../platform/deps.ts';
import type { Job } from '../../platform/jobs.ts';
import { watchService } from '../../platform/outages.ts';
import {
  CATALOG_SYNC,
  changeCatalog,
  lockCatalog,
  queueCatalogSync,
  queuePictureCopies,
  showDemoCatalog,
  storeSquareCategories,
  storeSquareProducts,
  withdrawSquareCatalog,
} from '../catalog/index.ts';
import { flagOversoldOrders, listUncountedSales, markSalesCounted } from '../orders/index.ts';
import { applySquareCounts, lockSquareVariants } from '../stock/index.ts';

const SYNC_TIMEOUT_MS = 120_000;

/** As text, which keeps the microseconds that a Date would lose. */
async function readClock(db: Queryable): Promise<string> {
  const { rows } = await db.execute<{ now: string }>(sql`select clock_timestamp()::text as now`);
  return only(rows).now;
}

/** False if a newer sync has already been stored. */
async function claimTurn(tx: Transaction, source: string, time: string): Promise<boolean> {
  const readAt = sql`${time}::timestamptz`;
  const claimed = await tx
    .insert(syncs)
    .values({ source, readAt })
    .onConflictDoUpdate({
      target: syncs.source,
      set: { readAt },
      setWhere: lt(syncs.readAt, readAt),
    })
    .returning();
  return claimed.length > 0;
}

async function sync(deps: Deps, square: CatalogSource, signal: AbortSignal): Promise<number> {
  // Sales first: a count that is read afterwards includes every sale seen here.
  const sales = await listUncountedSales(deps.db, deps.payments.mode);
  const countedLineIds = await square.findCountedSales(sales, signal);
  const readAt = await readClock(deps.db);
  const { categories, products } = await square.readCatalog(signal);
  const tracked = products.flatMap(({ variants }) => variants.filter((variant) => variant.tracked));
  const trackedIds = tracked.map(({ id }) => id);
  const counts = await square.readCounts(trackedIds, signal);

  await transact(deps, async (tx) => {
    await lockCatalog(tx);
    if (!(await claimTurn(tx, deps.payments.mode, readAt))) return;
    await flagOversoldOrders(tx, counts);
    await lockSquareVariants(tx);
    await storeSquareProducts(tx, products, await storeSquareCategories(tx, categories));
    await applySquareCounts(tx, counts, await markSalesCounted(tx, countedLineIds));
    await queuePictureCopies(tx, deps.config.pictureSources);
    await announce(tx, 'catalog');
  });
  return products.length;
}

/** All or nothing. Returns how many products Square offers, or null in demo mode. */
export async function syncCatalog(deps: Deps, stopping?: AbortSignal): Promise<number | null> {
  const square = deps.catalogSource;
  if (!square) return null;
  const signal = deadline(SYNC_TIMEOUT_MS, stopping);
  return watchService(deps, 'Square sync', () => sync(deps, square, signal));
}

export const syncCatalogJob: Job = {
  ...CATALOG_SYNC,
  cron: '*/5 * * * *',
  run: (deps, _payload, stopping) => syncCatalog(deps, stopping),
};

const FIRST_SYNC_WAIT_MS = 15_000;

/** Shows the demo's products or Square's, whichever this start is configured for. */
export async function chooseSource(deps: Deps): Promise<void> {
  const { mode } = deps.payments;
  await changeCatalog(deps, async (tx) => {
    // Sandbox and production have different catalogues, so a change between them starts afresh.
    const stale = await tx.delete(syncs).where(ne(syncs.source, mode)).returning();
    if (stale.length > 0) await withdrawSquareCatalog(tx);
    await showDemoCatalog(tx, mode === 'demo');
  });
}

/** Only the very first sync is waited for, since until then there is nothing to show. */
export async function prepareCatalog(deps: Deps): Promise<void> {
  await chooseSource(deps);
  if (!deps.catalogSource) return;
  if ((await deps.db.$count(syncs)) === 0) {
    try {
      await syncCatalog(deps, deadline(FIRST_SYNC_WAIT_MS));
      return;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
    }
  }
  await queueCatalogSync(deps.db);
}
