// Square lowers its count some time after a payment. Until a sync sees that, the sale is uncounted.

import { and, eq, inArray, isNotNull, sql } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { type OrderLineRow, orderLines, type OrderRow, orders } from '../../../db/schema/orders.ts';
import type { OpenSale } from '../../adapters/payments/catalog-source.ts';
import type { Sale } from '../../adapters/payments/payments.ts';
import type { OrderMode } from '../../contract/orders.ts';

export async function markSalesUncounted(tx: Transaction, lineIds: string[]): Promise<void> {
  if (lineIds.length === 0) return;
  await tx.update(orderLines).set({ uncounted: true }).where(inArray(orderLines.id, lineIds));
}

/** Null unless the line is paid, and of one of Square's products. */
export function toSale(
  line: OrderLineRow,
  { providerOrderId, paymentId, paidAt }: OrderRow,
): Sale | null {
  const { id: lineId, variationId, quantity } = line;
  return variationId && paidAt
    ? { lineId, variationId, quantity, providerOrderId, paymentId, paidAt }
    : null;
}

export async function listUncountedSales(db: Queryable, mode: OrderMode): Promise<Sale[]> {
  const rows = await db
    .select({ line: orderLines, order: orders })
    .from(orderLines)
    .innerJoin(orders, eq(orders.id, orderLines.orderId))
    .where(and(sql`${orderLines.uncounted}`, eq(orders.mode, mode)));
  return rows.flatMap(({ line, order }) => toSale(line, order) ?? []);
}

/** The uncounted and the held lines of these variations. */
export async function listOpenSales(
  db: Queryable,
  mode: OrderMode,
  variationIds: string[],
): Promise<OpenSale[]> {
  const { variationId, quantity } = orderLines;
  const { providerOrderId, paymentId, paidAt } = orders;
  const { id: lineId } = orderLines;
  const isOfOrder = eq(orders.id, orderLines.orderId);
  // A union and not an `or`, so that each half can use its index.
  const openIds = db
    .select({ lineId })
    .from(orderLines)
    .where(sql`${orderLines.uncounted}`)
    .unionAll(
      db
        .select({ lineId })
        .from(orderLines)
        .innerJoin(orders, isOfOrder)
        .where(and(eq(orders.status, 'pending'), isNotNull(providerOrderId))),
    );
  return db
    .select({
      lineId,
      variationId: sql<string>`${variationId}`,
      quantity,
      providerOrderId,
      paymentId,
      paidAt,
    })
    .from(orderLines)
    .innerJoin(orders, isOfOrder)
    .where(
      and(
        inArray(lineId, openIds),
        eq(orders.mode, mode),
        sql`${variationId} = any(${sql.param(variationIds)})`,
      ),
    );
}

export async function markSalesCounted(tx: Transaction, lineIds: string[]): Promise<void> {
  if (lineIds.length === 0) return;
  await tx.update(orderLines).set({ uncounted: false }).where(inArray(orderLines.id, lineIds));
}
