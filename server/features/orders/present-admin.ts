import { and, eq, inArray } from 'drizzle-orm';
import { only, type Queryable } from '../../../db/connection.ts';
import { orderHistory, type OrderRow, orders } from '../../../db/schema/orders.ts';
import { type RefundLineRow, refundLines, type RefundRow } from '../../../db/schema/refunds.ts';
import type { AdminOrder, AdminRefund, PackingOrder } from '../../contract/admin-orders.ts';
import { pick } from '../../rules/pick.ts';
import { readLinesOf, waitsToShip } from './lines.ts';
import { presentShipments } from './present.ts';
import { findOrderByNumber, readRefunds } from './queries.ts';

export async function presentPacking(db: Queryable, list: OrderRow[]): Promise<PackingOrder[]> {
  const linesOf = await readLinesOf(db, list);
  return list.map((order) => ({
    ...pick(order, ['number', 'mode', 'buyerName', 'shipTo', 'shippingService', 'byLetter']),
    packageType: order.packageType,
    createdAt: order.createdAt.toISOString(),
    lines: linesOf(order),
  }));
}

function restockState(refund: RefundRow, lines: RefundLineRow[]): AdminRefund['restock'] {
  if (!refund.restock || refund.status === 'failed') return 'no';
  if (lines.some(({ restockDoubt }) => restockDoubt === 'asked')) return 'unsure';
  const due = refund.status !== 'completed' || lines.some(({ restockDue }) => restockDue);
  return due ? 'waiting' : 'done';
}

async function presentRefunds(db: Queryable, orderId: string): Promise<AdminRefund[]> {
  const refunds = await readRefunds(db, orderId);
  const ids = refunds.map(({ id }) => id);
  const allLines = await db.select().from(refundLines).where(inArray(refundLines.refundId, ids));
  return refunds.map((refund) => {
    const lines = allLines.filter(({ refundId }) => refundId === refund.id);
    return {
      ...pick(refund, ['id', 'status', 'external', 'elsewhere', 'amount', 'shipping', 'tax']),
      lines: lines.map(({ lineId, quantity }) => ({ id: lineId, quantity })),
      restock: restockState(refund, lines),
      createdAt: refund.createdAt.toISOString(),
    };
  });
}

export async function readAdminOrder(db: Queryable, number: number): Promise<AdminOrder> {
  const order = await findOrderByNumber(db, number);
  const refunds = await presentRefunds(db, order.id);
  const history = await db
    .select()
    .from(orderHistory)
    .where(eq(orderHistory.orderId, order.id))
    .orderBy(orderHistory.id);
  return {
    ...only(await presentPacking(db, [order])),
    ...pick(order, ['token', 'status', 'flags', 'subtotal', 'shipping', 'tax', 'total']),
    ...pick(order, ['refunded', 'buyerEmail', 'quotedAddress', 'weight', 'discount']),
    ...pick(order, ['quotedShipping', 'quotedTax', 'refundsBlocked']),
    ...(await presentShipments(db, order)),
    waitsToShip: (await db.$count(orders, and(eq(orders.id, order.id), waitsToShip(db)))) > 0,
    refunds,
    refunding: refunds.some(({ status }) => status === 'requested' || status === 'pending'),
    history: history.map(({ note, at }) => ({ note, at: at.toISOString() })),
  };
}
