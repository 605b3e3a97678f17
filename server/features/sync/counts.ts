import { sql } from 'drizzle-orm';
import { inTransaction, only, type Queryable, type Transaction } from '../../../db/connection.ts';
import type { VariantRow } from '../../../db/schema/stock.ts';
import type {
  CatalogSource,
  OpenSale,
  StockReading,
} from '../../adapters/payments/catalog-source.ts';
import { type OnSkip, timeToSend, urgent } from '../../adapters/payments/payments.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import type { OrderMode } from '../../contract/orders.ts';
import { transact } from '../../platform/changes.ts';
import { deadline } from '../../platform/deadline.ts';
import type { Deps } from '../../platform/deps.ts';
import { logSkipped, watchService } from '../../platform/outages.ts';
import { groupBy } from '../../rules/lists.ts';
import { sum } from '../../rules/pricing.ts';
import { queueCatalogSync } from '../catalog/index.ts';
import {
  flagOversoldOrders,
  listOpenSales,
  markSalesCounted,
  queueWaitingRestocks,
} from '../orders/index.ts';
import {
  claimRecounts,
  clearOwedChange,
  endRecounts,
  lockForCounts,
  readOwedChanges,
  type RecountClaim,
  storeSquareCounts,
} from '../stock/index.ts';

/** As text, which keeps the microseconds that a Date would lose. */
export async function readClock(db: Queryable): Promise<string> {
  const { rows } = await db.execute<{ now: string }>(sql`select clock_timestamp()::text as now`);
  return only(rows).now;
}

export interface Reading extends StockReading {
  mode: OrderMode;
  readFrom: string;
}

export async function readCounts(
  { db, payments: { mode } }: Deps,
  square: CatalogSource,
  variationIds: string[],
  signal: AbortSignal,
  onSkip: OnSkip,
): Promise<Reading> {
  const readFrom = await readClock(db);
  const sales = await listOpenSales(db, mode, variationIds);
  return { ...(await square.readStock(variationIds, sales, signal, onSkip)), mode, readFrom };
}

const unitsOf = (sales: OpenSale[]): number => sum(sales.map(({ quantity }) => quantity));

/**
 * Stores Square's counts, and stops subtracting the paid sales that they include. A sale that Square
 * has counted before the shop has heard of its payment is still held here, so it is added back.
 */
export async function storeCounts(tx: Transaction, reading: Reading): Promise<void> {
  const { counts, mode, readFrom } = reading;
  const variants = await lockForCounts(tx, [...counts.keys()], readFrom);
  const sales = await listOpenSales(
    tx,
    mode,
    variants.flatMap(({ squareId }) => squareId ?? []),
  );
  const included = sales.filter((sale) => reading.includes(sale));
  const paidIds = included.flatMap(({ lineId, paidAt }) => (paidAt ? lineId : []));
  await markSalesCounted(tx, paidIds);

  const includedIn = groupBy(included, ({ variationId }) => variationId);
  const moves = variants.map(({ id, squareId, onHand }) => {
    const own = includedIn.get(squareId ?? '') ?? [];
    const held = unitsOf(own.filter(({ paidAt }) => !paidAt));
    const count = counts.get(squareId ?? '') ?? onHand;
    return { variantId: id, onHand: count + held - onHand, uncounted: held - unitsOf(own) };
  });
  await storeSquareCounts(tx, moves);
  await queueWaitingRestocks(tx, paidIds);
}

/** Returns Square's ids for the variants whose changes did not go through. */
async function sendOwedChanges(
  deps: Deps,
  squareIds: string[],
  signal: AbortSignal,
): Promise<string[]> {
  const stuck: string[] = [];
  for (const owed of await readOwedChanges(deps.db, squareIds)) {
    const { id, squareId: variationId, change, happenedAt } = owed;
    const units = {
      id,
      variationId,
      quantity: Math.abs(change),
      happenedAt,
      sentAt: timeToSend(happenedAt),
    };
    const send = (): Promise<unknown> =>
      change > 0
        ? deps.payments.restock({ ...units, sale: null }, signal)
        : deps.payments.takeStock(units, signal);
    try {
      if (!owed.isGone) await watchService(deps, 'Square restock', send);
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      stuck.push(variationId);
      continue;
    }
    await inTransaction(deps.db, async (tx) => {
      await clearOwedChange(tx, owed);
      // Square may have had it marked sold out.
      if (change > 0) await queueCatalogSync(tx);
    });
  }
  return stuck;
}

/** Reads these counts now. `claim` ends with that, but for a variant that Square is still owed a change for. */
export async function refreshCounts(
  deps: Deps,
  claim: RecountClaim,
  signal: AbortSignal,
): Promise<void> {
  const square = deps.catalogSource;
  if (!square || claim.squareIds.length === 0) return;
  const stuck = await sendOwedChanges(deps, claim.squareIds, signal);
  const squareIds = claim.squareIds.filter((id) => !stuck.includes(id));
  const reading = await watchService(deps, 'Square counts', () =>
    readCounts(deps, square, squareIds, signal, logSkipped(deps)),
  );
  await transact(deps, async (tx) => {
    await flagOversoldOrders(tx, reading.foreseen);
    await storeCounts(tx, reading);
    await endRecounts(tx, { ...claim, squareIds });
  });
}

/** Reads the counts that a sale or a webhook has made due, in one round however many they are. */
export async function recountStock(deps: Deps, signal: AbortSignal): Promise<void> {
  if (deps.catalogSource) await refreshCounts(deps, await claimRecounts(deps.db), signal);
}

const WAITING_OWNER_MS = 6000;

/** Before a step that builds on these counts. If Square does not answer, the stored ones must do. */
export async function tryRefreshCounts(
  deps: Deps,
  rows: Pick<VariantRow, 'squareId' | 'tracked'>[],
): Promise<void> {
  const squareIds = rows.flatMap(({ squareId, tracked }) => (tracked && squareId) || []);
  await refreshCounts(deps, { squareIds, until: null }, urgent(deadline(WAITING_OWNER_MS))).catch(
    (error: unknown) => {
      if (!(error instanceof ProviderError)) throw error;
    },
  );
}
