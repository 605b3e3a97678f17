// What has become of each unit that was bought.

import { and, eq, inArray, ne, type SQL, sql } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import { orderLines, type OrderRow, orders, shipmentLines } from '../../../db/schema/orders.ts';
import { refundLines, refunds } from '../../../db/schema/refunds.ts';
import type { AdminLine } from '../../contract/admin-orders.ts';
import { toOrderItem } from './present.ts';
import { groupBy } from '../catalog/index.ts';

/** For a query on `orderLines`: how many of the line's units are in refunds that have not failed. */
function refundedUnits(db: Queryable): SQL<number> {
  const claimed = db
    .select({ units: sql`coalesce(sum(${refundLines.quantity}), 0)::int` })
    .from(refundLines)
    .innerJoin(refunds, eq(refunds.id, refundLines.refundId))
    .where(and(eq(refundLines.lineId, orderLines.id), ne(refunds.status, 'failed')));
  return sql<number>`${claimed}`;
}

/** For a query on `orderLines`: bought, less refunded, less shipped. */
function unitsToShip(db: Queryable): SQL<number> {
  const shipped = db
    .select({ units: sql`coalesce(sum(${shipmentLines.quantity}), 0)::int` })
    .from(shipmentLines)
    .where(eq(shipmentLines.lineId, orderLines.id));
  return sql<number>`greatest(0, ${orderLines.quantity} - ${refundedUnits(db)} - ${shipped})`;
}

/** For a query on `orders`. Not EXISTS, which Postgres may answer by working out every line ever sold. */
export function hasUnitsToShip(db: Queryable): SQL {
  const units = db
    .select({ units: sql`sum(${unitsToShip(db)})` })
    .from(orderLines)
    .where(eq(orderLines.orderId, orders.id));
  return sql`${units} > 0`;
}

/** For a query on `orders`: it belongs on the shipping lists. */
export function waitsToShip(db: Queryable): SQL<boolean> {
  const { status, total, flags, refundsBlocked } = orders;
  const claimed = db
    .select({ amount: sql`sum(${refunds.amount})` })
    .from(refunds)
    .where(and(eq(refunds.orderId, orders.id), ne(refunds.status, 'failed')));
  // A refund from Square's dashboard names no lines, so only its amount can tell that none is left.
  const keepsMoney = sql`(${total} = 0 or coalesce(${claimed} < ${total}, true))`;
  const isHeldBack = sql`('disputed' = any(${flags}) or ${refundsBlocked} and 'refund_failed' = any(${flags}))`;
  return sql<boolean>`(${status} = 'paid' and ${hasUnitsToShip(db)} and ${keepsMoney} and not (${isHeldBack} or ${orders.onHold}))`;
}

/** Reads the lines of these orders, and returns the way to look up each order's. */
export async function readLinesOf(
  db: Queryable,
  list: OrderRow[],
): Promise<(order: OrderRow) => AdminLine[]> {
  const ids = list.map(({ id }) => id);
  const rows = await db
    .select({ line: orderLines, refunded: refundedUnits(db), left: unitsToShip(db) })
    .from(orderLines)
    .where(inArray(orderLines.orderId, ids))
    .orderBy(orderLines.position);
  const byOrder = groupBy(rows, ({ line }) => line.orderId);
  return (order) =>
    (byOrder.get(order.id) ?? []).map(({ line, refunded, left }) => ({
      ...toOrderItem(line),
      id: line.id,
      refunded,
      left,
      ounces: line.ounces,
      tax: line.tax,
      // Square's catalogue taxes do not reach the shop's own products.
      taxed: order.taxRate !== null || line.variationId !== null,
    }));
}

export async function readAdminLines(db: Queryable, order: OrderRow): Promise<AdminLine[]> {
  return (await readLinesOf(db, [order]))(order);
}
