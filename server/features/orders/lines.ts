// What has become of each unit that was bought.

import { and, eq, inArray, ne, type SQL, sql } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import {
  type OrderLineRow,
  orderLines,
  type OrderRow,
  orders,
  shipmentLines,
} from '../../../db/schema/orders.ts';
import { refunds } from '../../../db/schema/refunds.ts';
import type { AdminLine } from '../../contract/admin-orders.ts';
import type { OrderItem } from '../../contract/orders.ts';
import { groupBy, idsOf } from '../../rules/lists.ts';
import { refundedUnits } from '../selling/index.ts';

/** For a query on `orderLines`: bought, less refunded, less shipped. */
function unitsToShip(db: Queryable): SQL<number> {
  const shipped = db
    .select({ units: sql`coalesce(sum(${shipmentLines.quantity}), 0)::int` })
    .from(shipmentLines)
    .where(eq(shipmentLines.lineId, orderLines.id));
  return sql<number>`greatest(0, ${orderLines.quantity} - ${refundedUnits(db)} - ${shipped})`;
}

/** For a query on `orderLines`: those of its units to ship that a pre-order run has yet to bring. */
export function awaitedUnits(db: Queryable): SQL<number> {
  return sql<number>`greatest(0, least(${unitsToShip(db)}, ${orderLines.unarrived} - ${refundedUnits(db)}))`;
}

/** For a query on `orders` joined to `orderLines`. */
export function isAwaited(db: Queryable): SQL {
  return sql`(${orderLines.unarrived} > 0 and ${orders.status} = 'paid' and ${awaitedUnits(db)} > 0)`;
}

/** For a query on `orders`: something in its parcel has yet to arrive. */
export function awaitsRun(db: Queryable): SQL<boolean> {
  const parcel = sql`coalesce(${orders.shipsWith}, ${orders.id})`;
  const waiting = db
    .select({ parcel })
    .from(orderLines)
    .innerJoin(orders, eq(orders.id, orderLines.orderId))
    .where(isAwaited(db));
  return sql<boolean>`(${parcel} in ${waiting})`;
}

/** For a query on `orders`. Not EXISTS, which Postgres may answer by working out every line ever sold. */
export function hasUnitsToShip(db: Queryable): SQL {
  const units = db
    .select({ units: sql`sum(${unitsToShip(db)})` })
    .from(orderLines)
    .where(eq(orderLines.orderId, orders.id));
  return sql`${units} > 0`;
}

/** For a query on `orders`: she may ship whatever of it is here. */
export function mayShip(db: Queryable): SQL<boolean> {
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

/** For a query on `orders`: it belongs on the shipping lists. */
export function waitsToShip(db: Queryable): SQL<boolean> {
  return sql<boolean>`(${mayShip(db)} and not ${awaitsRun(db)})`;
}

export function toOrderItem(line: OrderLineRow): OrderItem {
  const { variantId, name, variantName, imageUrl, unitPrice, quantity, discount } = line;
  return { product: variantId, name, variantName, imageUrl, unitPrice, quantity, discount };
}

/** Reads the lines of these orders, and returns the way to look up each order's. */
export async function readLinesOf(
  db: Queryable,
  list: OrderRow[],
): Promise<(order: OrderRow) => AdminLine[]> {
  const ids = idsOf(list);
  const rows = await db
    .select({
      line: orderLines,
      refunded: refundedUnits(db),
      left: unitsToShip(db),
      awaited: awaitedUnits(db),
    })
    .from(orderLines)
    .where(inArray(orderLines.orderId, ids))
    .orderBy(orderLines.position);
  const byOrder = groupBy(rows, ({ line }) => line.orderId);
  return (order) =>
    (byOrder.get(order.id) ?? []).map(({ line, refunded, left, awaited }) => ({
      ...toOrderItem(line),
      id: line.id,
      refunded,
      left,
      awaited,
      ounces: line.ounces,
      tax: line.tax,
      // Square's catalogue taxes do not reach the shop's own products.
      taxed: order.taxRate !== null || line.variationId !== null,
    }));
}

export async function readAdminLines(db: Queryable, order: OrderRow): Promise<AdminLine[]> {
  return (await readLinesOf(db, [order]))(order);
}
