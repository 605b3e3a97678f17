// Square lowers its count some time after a payment. Until a sync sees that, the sale is uncounted.

import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { type OrderLineRow, orderLines, orders } from '../../../db/schema/orders.ts';
import type { UncountedSale } from '../../adapters/payments/catalog-source.ts';
import type { OrderMode } from '../../contract/orders.ts';

export async function markSalesUncounted(tx: Transaction, lineIds: string[]): Promise<void> {
  if (lineIds.length === 0) return;
  await tx.update(orderLines).set({ uncounted: true }).where(inArray(orderLines.id, lineIds));
}

export async function listUncountedSales(db: Queryable, mode: OrderMode): Promise<UncountedSale[]> {
  const rows = await db
    .select({ line: orderLines, order: orders })
    .from(orderLines)
    .innerJoin(orders, eq(orders.id, orderLines.orderId))
    .where(and(sql`${orderLines.uncounted}`, eq(orders.mode, mode)));
  return rows.flatMap(
    ({ line: { id, variationId }, order: { providerOrderId, paymentId, paidAt } }) =>
      variationId && providerOrderId && paymentId && paidAt
        ? { lineId: id, variationId, providerOrderId, paymentId, paidAt }
        : [],
  );
}

/** Returns the lines that were uncounted until now. */
export function markSalesCounted(tx: Transaction, lineIds: string[]): Promise<OrderLineRow[]> {
  return tx
    .update(orderLines)
    .set({ uncounted: false })
    .where(and(sql`${orderLines.uncounted}`, inArray(orderLines.id, lineIds)))
    .returning();
}
