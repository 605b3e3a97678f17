import { and, eq, inArray, type SQL, sql, type SQLWrapper } from 'drizzle-orm';
import { only, type Queryable, type Transaction } from '../../../db/connection.ts';
import { param, prepared } from '../../../db/prepared.ts';
import {
  type OrderLineRow,
  orderLines,
  type OrderRow,
  orders,
  type ShipmentRow,
  shipments,
} from '../../../db/schema/orders.ts';
import { type RefundRow, refunds } from '../../../db/schema/refunds.ts';
import type { OrderMode } from '../../contract/orders.ts';
import { ShopError } from '../../platform/errors.ts';

/** Real orders, and test orders of the mode that the shop is in now. */
export function concernsOwner(currentMode: OrderMode): SQL {
  return inArray(orders.mode, ['production', currentMode]);
}

export async function lockOrder(tx: Transaction, id: string): Promise<OrderRow> {
  return only(await tx.select().from(orders).where(eq(orders.id, id)).for('no key update'));
}

/** A subquery that locks the ids of some orders, the longest due first, and waits for none. */
export function unlockedOrders(db: Queryable, where: SQL | undefined, limit: number): SQLWrapper {
  return db
    .select({ id: orders.id })
    .from(orders)
    .where(where)
    .orderBy(orders.checkAt)
    .limit(limit)
    .for('no key update', { skipLocked: true });
}

export async function readOrder(db: Queryable, id: string): Promise<OrderRow> {
  return only(await db.select().from(orders).where(eq(orders.id, id)));
}

/** The order that another adds to, or replaces. */
export async function readLinkedOrder(db: Queryable, id: string | null): Promise<OrderRow | null> {
  return id ? readOrder(db, id) : null;
}

async function findOrder(db: Queryable, condition: SQL): Promise<OrderRow> {
  const [order] = await db.select().from(orders).where(condition);
  if (!order) throw new ShopError('NOT_FOUND', 'There is no such order');
  return order;
}

export async function findOrderByToken(db: Queryable, token: string): Promise<OrderRow> {
  return findOrder(db, eq(orders.token, token));
}

export async function findOrderByNumber(db: Queryable, number: number): Promise<OrderRow> {
  return findOrder(db, eq(orders.number, number));
}

const selectPendingOrder = prepared((db) =>
  db
    .select()
    .from(orders)
    .where(and(eq(orders.cartId, param('cartId')), sql`${orders.status} = 'pending'`))
    .prepare('pending_order'),
);

export async function findPendingOrder(db: Queryable, cartId: string): Promise<OrderRow | null> {
  const [order] = await selectPendingOrder(db).execute({ cartId });
  return order ?? null;
}

const selectLines = prepared((db) =>
  db
    .select()
    .from(orderLines)
    .where(eq(orderLines.orderId, param('orderId')))
    .orderBy(orderLines.position)
    .prepare('order_lines'),
);

export function readLines(db: Queryable, orderId: string): Promise<OrderLineRow[]> {
  return selectLines(db).execute({ orderId });
}

export async function readRefunds(db: Queryable, orderId: string): Promise<RefundRow[]> {
  return db.select().from(refunds).where(eq(refunds.orderId, orderId)).orderBy(refunds.createdAt);
}

/** Oldest first. */
export async function readShipments(db: Queryable, orderId: string): Promise<ShipmentRow[]> {
  return db
    .select()
    .from(shipments)
    .where(eq(shipments.orderId, orderId))
    .orderBy(shipments.shippedAt);
}
