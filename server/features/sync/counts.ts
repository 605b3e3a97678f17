import { sql } from 'drizzle-orm';
import { only, type Queryable, type Transaction } from '../../../db/connection.ts';
import type {
  CatalogSource,
  OpenSale,
  StockReading,
} from '../../adapters/payments/catalog-source.ts';
import type { OnSkip } from '../../adapters/payments/payments.ts';
import type { OrderMode } from '../../contract/orders.ts';
import { transact } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { logSkipped, watchService } from '../../platform/outages.ts';
import { sum } from '../../rules/pricing.ts';
import { groupBy } from '../catalog/index.ts';
import {
  flagOversoldOrders,
  listOpenSales,
  markSalesCounted,
  queueWaitingRestocks,
} from '../orders/index.ts';
import { claimRecounts, endRecounts, lockForCounts, storeSquareCounts } from '../stock/index.ts';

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

/** Reads the counts that a sale or a webhook has made due, in one round however many they are. */
export async function recountStock(deps: Deps, signal: AbortSignal): Promise<void> {
  const square = deps.catalogSource;
  if (!square) return;
  const claim = await claimRecounts(deps.db);
  if (claim.squareIds.length === 0) return;
  const reading = await watchService(deps, 'Square counts', () =>
    readCounts(deps, square, claim.squareIds, signal, logSkipped(deps)),
  );
  await transact(deps, async (tx) => {
    await flagOversoldOrders(tx, reading.foreseen);
    await storeCounts(tx, reading);
    await endRecounts(tx, claim);
  });
}
