import { and, eq, exists, gt, inArray, ne, type SQL, sql } from 'drizzle-orm';
import type { Queryable } from '../../../../db/connection.ts';
import { orderLines, orders } from '../../../../db/schema/orders.ts';
import { refunds } from '../../../../db/schema/refunds.ts';
import { MAX_PRINTED_ORDERS, type PackingList } from '../../../contract/admin-orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { presentPacking, refundedQuantity } from '../admin-lines.ts';
import { concernsOwner } from '../queries.ts';

/** Paid, with something left to send once the refunds that are under way have gone through. */
export function waitsToShip(db: Queryable): SQL | undefined {
  const keptLines = db
    .select({ id: orderLines.id })
    .from(orderLines)
    .where(and(eq(orderLines.orderId, orders.id), gt(orderLines.quantity, refundedQuantity(db))));
  const claimed = db
    .select({ amount: sql`sum(${refunds.amount})` })
    .from(refunds)
    .where(and(eq(refunds.orderId, orders.id), ne(refunds.status, 'failed')));
  return and(
    eq(orders.status, 'paid'),
    exists(keptLines),
    sql`coalesce(${claimed} < ${orders.total}, true)`,
  );
}

/** These orders, or else the oldest of those that wait, leaving out tests from an earlier mode. */
export async function readPackingList(
  { db, payments }: Deps,
  numbers?: number[],
): Promise<PackingList> {
  const waiting = and(waitsToShip(db), concernsOwner(payments.mode));
  const rows = await db
    .select()
    .from(orders)
    .where(numbers ? inArray(orders.number, numbers) : waiting)
    .orderBy(orders.number)
    .limit(MAX_PRINTED_ORDERS + 1);
  return {
    orders: await presentPacking(db, rows.slice(0, MAX_PRINTED_ORDERS)),
    more: rows.length > MAX_PRINTED_ORDERS,
  };
}
