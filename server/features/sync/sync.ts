import { inArray, lt, ne, sql } from 'drizzle-orm';
import { only, type Queryable, type Transaction } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { syncs } from '../../../db/schema/sync.ts';
import type { CatalogSource, SourceCatalog } from '../../adapters/payments/catalog-source.ts';
import type { OnSkip, Sale } from '../../adapters/payments/payments.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import { announce, transact } from '../../platform/changes.ts';
import { deadline } from '../../platform/deadline.ts';
import type { Deps } from '../../platform/deps.ts';
import type { Job } from '../../platform/jobs.ts';
import { watchService } from '../../platform/outages.ts';
import {
  CATALOG_SYNC,
  changeCatalog,
  loadProducts,
  lockCatalog,
  queueCatalogSync,
  queuePictureCopies,
  showDemoCatalog,
  storeSquareCategories,
  storeSquareProducts,
  withdrawSquareCatalog,
} from '../catalog/index.ts';
import { flagOversoldOrders, listUncountedSales, markSalesCounted } from '../orders/index.ts';
import { applySquareCounts, lockSquareVariants, undoTestSales } from '../stock/index.ts';

const SYNC_TIMEOUT_MS = 120_000;

/** As text, which keeps the microseconds that a Date would lose. */
async function readClock(db: Queryable): Promise<string> {
  const { rows } = await db.execute<{ now: string }>(sql`select clock_timestamp()::text as now`);
  return only(rows).now;
}

/** False if a newer sync has already been stored. */
async function claimTurn(
  tx: Transaction,
  source: string,
  time: string,
  skipped: string[],
): Promise<boolean> {
  const readAt = sql`${time}::timestamptz`;
  const claimed = await tx
    .insert(syncs)
    .values({ source, readAt, skipped })
    .onConflictDoUpdate({
      target: syncs.source,
      set: { readAt, skipped },
      setWhere: lt(syncs.readAt, readAt),
    })
    .returning();
  return claimed.length > 0;
}

/** Those of a skipped product too, which stays on sale as it was. */
async function listTrackedIds(db: Queryable, catalog: SourceCatalog): Promise<string[]> {
  const skipped = await loadProducts(db, inArray(products.squareId, catalog.skippedIds));
  return [
    ...catalog.products.flatMap(({ variants }) => variants),
    ...skipped.flatMap(({ variants }) =>
      variants.map(({ squareId, tracked }) => ({ id: squareId, tracked })),
    ),
  ].flatMap(({ id, tracked }) => (id && tracked ? id : []));
}

function subtractSales(counts: Map<string, number>, sales: Sale[]): Map<string, number> {
  const left = new Map(counts);
  for (const { variationId, quantity } of sales) {
    const count = left.get(variationId);
    if (count !== undefined) left.set(variationId, count - quantity);
  }
  return left;
}

/** The counts as they will be once Square has counted the sales that it surely has not yet. */
async function foreseeCounts(
  square: CatalogSource,
  counts: Map<string, number>,
  uncounted: Sale[],
  signal: AbortSignal,
): Promise<Map<string, number>> {
  const lowest = subtractSales(counts, uncounted);
  const atRisk = uncounted.filter(({ variationId }) => (lowest.get(variationId) ?? 0) < 0);
  return subtractSales(counts, await square.findWaitingSales(atRisk, signal));
}

async function sync(deps: Deps, square: CatalogSource, signal: AbortSignal): Promise<number> {
  const skipped = new Set<string>();
  const onSkip: OnSkip = ({ label }) => skipped.add(label);
  // Sales first: a count that is read afterwards includes every sale seen here.
  const sales = await listUncountedSales(deps.db, deps.payments.mode);
  const countedLineIds = await square.findCountedSales(sales, signal);
  const readAt = await readClock(deps.db);
  const catalog = await square.readCatalog(signal, onSkip);
  const counts = await square.readCounts(await listTrackedIds(deps.db, catalog), signal, onSkip);
  const uncounted = sales.filter(({ lineId }) => !countedLineIds.includes(lineId));
  const foreseen = await foreseeCounts(square, counts, uncounted, signal);

  await transact(deps, async (tx) => {
    await lockCatalog(tx);
    if (!(await claimTurn(tx, deps.payments.mode, readAt, [...skipped]))) return;
    await flagOversoldOrders(tx, foreseen);
    await lockSquareVariants(tx);
    await storeSquareProducts(tx, catalog, await storeSquareCategories(tx, catalog));
    await applySquareCounts(tx, counts, await markSalesCounted(tx, countedLineIds));
    await queuePictureCopies(tx, deps.config.pictureSources);
    await announce(tx, 'catalog');
  });
  return catalog.products.length;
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
    if (mode === 'production') await undoTestSales(tx);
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
