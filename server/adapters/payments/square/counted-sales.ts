import * as z from 'zod';
import type { UncountedSale } from '../catalog-source.ts';
import type { SquareApi } from './client.ts';
import { id, timestamp } from './fields.ts';
import { type Change, fetchChanges, fetchCounts, isLaterRecount } from './inventory.ts';
import { readInBatches } from './paging.ts';

const ORDERS_PER_CALL = 100;
/** How long the count may lag behind an order's completion. */
const SETTLING_MS = 60_000;

/** Only the transaction id tells our sale from one at the till. */
function isOwnSale({ adjustment }: Change, sale: UncountedSale, locationId: string): boolean {
  return (
    adjustment?.catalogObjectId === sale.variationId &&
    adjustment.toState === 'SOLD' &&
    (adjustment.fromLocationId ?? locationId) === locationId &&
    [sale.providerOrderId, sale.paymentId].includes(adjustment.transactionId ?? '')
  );
}

/** When each completed order closed, in milliseconds; 0 if Square does not say. */
async function fetchClosingTimes(
  api: SquareApi,
  sales: UncountedSale[],
): Promise<Map<string, number>> {
  const ids = sales.map(({ providerOrderId }) => providerOrderId);
  const orders = await readInBatches(api, ids, ORDERS_PER_CALL, (orderIds) => ({
    name: 'read orders',
    key: 'orders',
    row: z.object({ id, state: z.string(), closedAt: timestamp.nullish() }),
    send: (sdk, _cursor, options) => sdk.orders.batchGet({ orderIds }, options),
  }));
  const completed = orders.filter(({ state }) => state === 'COMPLETED');
  return new Map(completed.map((order) => [order.id, order.closedAt?.getTime() ?? 0]));
}

async function findCompleted(api: SquareApi, sales: UncountedSale[]): Promise<UncountedSale[]> {
  const closingTimes = await fetchClosingTimes(api, sales);
  const closedAt = (sale: UncountedSale): number =>
    closingTimes.get(sale.providerOrderId) ?? Infinity;
  const completed = sales.filter((sale) => closingTimes.has(sale.providerOrderId));
  const variationIds = completed.map(({ variationId }) => variationId);
  const counts = await fetchCounts(api, variationIds);
  return completed.filter((sale) => {
    const calculatedAt = counts.get(sale.variationId)?.calculatedAt?.getTime() ?? 0;
    return closedAt(sale) < Date.now() - SETTLING_MS || calculatedAt >= closedAt(sale);
  });
}

/** A sale wrongly called counted goes back on the shelf, so one in doubt is left out. */
export async function findCountedSales(api: SquareApi, sales: UncountedSale[]): Promise<string[]> {
  if (sales.length === 0) return [];
  const earliest = new Date(Math.min(...sales.map(({ paidAt }) => paidAt.getTime())));
  const variationIds = sales.map(({ variationId }) => variationId);
  const changes = await fetchChanges(api, variationIds, earliest);
  const { locationId } = api;
  const shown = sales.filter((sale) =>
    changes.some(
      (row) =>
        isOwnSale(row, sale, locationId) ||
        isLaterRecount(row, sale.variationId, sale.paidAt, locationId),
    ),
  );
  const others = sales.filter((sale) => !shown.includes(sale));
  const completed = await findCompleted(api, others);
  return [...shown, ...completed].map(({ lineId }) => lineId);
}
