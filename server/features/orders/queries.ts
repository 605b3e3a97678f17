import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { only, type Queryable, type Transaction } from '../../../db/connection.ts';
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

export async function readOrder(db: Queryable, id: string): Promise<OrderRow> {
  return only(await db.select().from(orders).where(eq(orders.id, id)));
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

export async function findPendingOrder(db: Queryable, cartId: string): Promise<OrderRow | null> {
  const [order] = await db
    .select()
    .from(orders)
    .where(and(eq(orders.cartId, cartId), eq(orders.status, 'pending')));
  return order ?? null;
}

export async function readLines(db: Queryable, orderId: string): Promise<OrderLineRow[]> {
  return db
    .select()
    .from(orderLines)
    .where(eq(orderLines.orderId, orderId))
    .orderBy(orderLines.position);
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
