import { and, eq, inArray, ne, type SQL, sql } from 'drizzle-orm';
import { only, type Queryable } from '../../../db/connection.ts';
import { orderHistory, orderLines, type OrderRow } from '../../../db/schema/orders.ts';
import {
  type RefundLineRow,
  refundLines,
  type RefundRow,
  refunds,
} from '../../../db/schema/refunds.ts';
import type {
  AdminLine,
  AdminOrder,
  AdminRefund,
  PackingOrder,
} from '../../contract/admin-orders.ts';
import { pick } from '../../rules/pick.ts';
import { toOrderItem } from './present.ts';
import { findOrderByNumber, readRefunds } from './queries.ts';

/** For a query on `orderLines`: how many of the line's units are in refunds that have not failed. */
export function refundedQuantity(db: Queryable): SQL<number> {
  const claimed = db
    .select({ units: sql`coalesce(sum(${refundLines.quantity}), 0)::int` })
    .from(refundLines)
    .innerJoin(refunds, eq(refunds.id, refundLines.refundId))
    .where(and(eq(refundLines.lineId, orderLines.id), ne(refunds.status, 'failed')));
  return sql<number>`${claimed}`;
}

/** Reads the lines of these orders, and returns the way to look up each order's. */
async function readLinesOf(
  db: Queryable,
  list: OrderRow[],
): Promise<(order: OrderRow) => AdminLine[]> {
  const ids = list.map(({ id }) => id);
  const rows = await db
    .select({ line: orderLines, refunded: refundedQuantity(db) })
    .from(orderLines)
    .where(inArray(orderLines.orderId, ids))
    .orderBy(orderLines.position);
  return (order) =>
    rows
      .filter(({ line }) => line.orderId === order.id)
      .map(({ line, refunded }) => ({
        ...toOrderItem(line),
        id: line.id,
        refunded,
        // Square's catalogue taxes do not reach the shop's own products.
        taxed: order.taxRate !== null || line.variationId !== null,
      }));
}

export async function readAdminLines(db: Queryable, order: OrderRow): Promise<AdminLine[]> {
  return (await readLinesOf(db, [order]))(order);
}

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
      ...pick(refund, ['id', 'status', 'external', 'amount', 'shipping', 'tax']),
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
    ...pick(order, ['refunded', 'buyerEmail', 'quotedAddress', 'weight', 'trackingNumber']),
    refunds,
    shippedAt: order.shippedAt?.toISOString() ?? null,
    refunding: refunds.some(({ status }) => status === 'requested' || status === 'pending'),
    history: history.map(({ note, at }) => ({ note, at: at.toISOString() })),
  };
}
