// Whether Square's counts include a sale. Whatever cannot be read leaves a sale in doubt.

import * as z from 'zod';
import type { Sale } from '../payments.ts';
import type { SquareApi } from './client.ts';
import { id, timestamp } from './fields.ts';
import { fetchCounts } from './inventory.ts';
import { fetchOrders } from './orders.ts';
import {
  fetchHistory,
  isOutOfStock,
  type StockHistory,
  unitsMoved,
  wasRecounted,
} from './stock-history.ts';

/** How long the count may lag behind an order's completion. */
const SETTLING_MS = 60_000;

const leaveInDoubt = (): void => undefined;

function fetchHistoryOf(api: SquareApi, sales: Sale[]): Promise<StockHistory> {
  const earliest = new Date(Math.min(Date.now(), ...sales.map(({ paidAt }) => paidAt.getTime())));
  const variationIds = sales.map(({ variationId }) => variationId);
  return fetchHistory(api, variationIds, earliest, leaveInDoubt);
}

function isShown(history: StockHistory, sale: Sale): boolean {
  return unitsMoved(history, sale).out > 0 || wasRecounted(history, sale.variationId, sale.paidAt);
}

const closing = z.object({ id, state: z.string(), closedAt: timestamp.nullish() });

async function findCompleted(api: SquareApi, sales: Sale[]): Promise<Sale[]> {
  const orderIds = sales.flatMap(({ providerOrderId }) => providerOrderId ?? []);
  const orders = await fetchOrders(api, orderIds, closing, leaveInDoubt);
  const completed = sales.flatMap((sale) => {
    const order = orders.find(({ id }) => id === sale.providerOrderId);
    return order?.state === 'COMPLETED' ? { sale, closedAt: order.closedAt?.getTime() ?? 0 } : [];
  });
  const variationIds = completed.map(({ sale }) => sale.variationId);
  const counts = await fetchCounts(api, variationIds, leaveInDoubt);
  return completed
    .filter(({ sale, closedAt }) => {
      const calculatedAt = counts.get(sale.variationId)?.calculatedAt?.getTime() ?? 0;
      return closedAt < Date.now() - SETTLING_MS || calculatedAt >= closedAt;
    })
    .map(({ sale }) => sale);
}

/** A sale wrongly called counted goes back on the shelf, so one in doubt is left out. */
export async function findCountedSales(api: SquareApi, sales: Sale[]): Promise<string[]> {
  const history = await fetchHistoryOf(api, sales);
  const shown = sales.filter((sale) => isShown(history, sale));
  const others = sales.filter((sale) => !shown.includes(sale));
  return [...shown, ...(await findCompleted(api, others))].map(({ lineId }) => lineId);
}

/** A sale wrongly called waiting gets its order flagged, so one that a move with no id could be is left out. */
export async function findWaitingSales(api: SquareApi, sales: Sale[]): Promise<Sale[]> {
  const history = await fetchHistoryOf(api, sales);
  const unnamed = history.adjustments.filter((move) => isOutOfStock(move) && !move.transactionId);
  const mayBeUnnamed = ({ variationId, quantity, paidAt }: Sale): boolean =>
    unnamed.some(
      (move) =>
        move.catalogObjectId === variationId &&
        move.quantity === quantity &&
        (move.occurredAt ?? paidAt).getTime() > paidAt.getTime() - SETTLING_MS,
    );
  return sales.filter((sale) => !isShown(history, sale) && !mayBeUnnamed(sale));
}
