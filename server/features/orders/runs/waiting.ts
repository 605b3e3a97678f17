import { randomUUID } from 'node:crypto';
import { and, eq, inArray, type SQL } from 'drizzle-orm';
import type { Queryable } from '../../../../db/connection.ts';
import {
  type DelayNoticeRow,
  delayNotices,
  orderLines,
  type OrderRow,
  orders,
  type RunRow,
  runs,
} from '../../../../db/schema/orders.ts';
import type { AdminLine } from '../../../contract/admin-orders.ts';
import type { OrderMode } from '../../../contract/orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { idsOf } from '../../../rules/lists.ts';
import { leftToRefund } from '../../../rules/refund-amounts.ts';
import { readSharedParcel } from '../../selling/index.ts';
import { isAwaited, readLinesOf } from '../lines.ts';
import { readRefunds } from '../queries.ts';
import { requestRefund } from '../refunds/request.ts';

/** An order that waits for something from a run. */
export interface Waiter {
  order: OrderRow;
  run: RunRow;
  /** The product's, as the buyer saw it. */
  name: string;
  promised: string | null;
  notice: DelayNoticeRow | null;
}

/** Oldest first, and once for each run that an order waits for. */
export async function readWaiters(db: Queryable, mode: OrderMode, where?: SQL): Promise<Waiter[]> {
  return db
    .selectDistinctOn([orders.number, runs.id], {
      order: orders,
      run: runs,
      name: orderLines.name,
      promised: orderLines.shipsBy,
      notice: delayNotices,
    })
    .from(orderLines)
    .innerJoin(orders, eq(orders.id, orderLines.orderId))
    .innerJoin(runs, eq(runs.id, orderLines.runId))
    .leftJoin(
      delayNotices,
      and(eq(delayNotices.orderId, orders.id), eq(delayNotices.runId, runs.id)),
    )
    .where(and(eq(orders.mode, mode), isAwaited(db), where))
    .orderBy(orders.number, runs.id);
}

export async function readWaiter(
  db: Queryable,
  order: OrderRow,
  runId: string,
): Promise<Waiter | undefined> {
  return (await readWaiters(db, order.mode, and(eq(orders.id, order.id), eq(runs.id, runId))))[0];
}

/** Why the buyer is owed their money back, in words for them, if they are. */
export function refundReason({ run, name, notice }: Waiter, today: string): string | null {
  if (notice?.answer === 'cancelled') return `You cancelled your pre-order of ${name}.`;
  if (run.status === 'cancelled') {
    return `${name} will not be made after all, so your pre-order is cancelled. Sorry!`;
  }
  const isOverdue = run.status === 'waiting' && notice?.answerBy && notice.answerBy < today;
  return isOverdue
    ? `${name} is late, and you have not agreed to wait, so your pre-order is cancelled.`
    : null;
}

export function hasFailedRefund({ flags, refundsBlocked }: OrderRow): boolean {
  return refundsBlocked || flags.includes('refund_failed');
}

/**
 * Refunds what an order awaits from a run, and its postage if its parcel holds nothing else. The
 * refund claims those units, so doing this again, or twice at once, refunds nothing more.
 */
export async function refundPreOrder(
  deps: Deps,
  { order, run }: Waiter,
  reason: string,
): Promise<void> {
  const { db } = deps;
  // Read first, so that a refund which comes after this makes ours out of date.
  const earlier = await readRefunds(db, order.id);
  const parcel = await readSharedParcel(db, order);
  const inRun = await db
    .select({ id: orderLines.id })
    .from(orderLines)
    .where(and(eq(orderLines.runId, run.id), inArray(orderLines.orderId, idsOf(parcel))));
  const cancelled = (line: AdminLine): number =>
    inRun.some(({ id }) => id === line.id) ? line.awaited : 0;

  const linesOf = await readLinesOf(db, parcel);
  const lines = linesOf(order)
    .map((line) => ({ id: line.id, quantity: cancelled(line) }))
    .filter(({ quantity }) => quantity > 0);
  if (lines.length === 0) return;
  const goesToo = (other: OrderRow): boolean => other.id === order.id || run.status === 'cancelled';
  const isEmptied = parcel.every((other) =>
    linesOf(other).every(
      (line) => line.refunded + (goesToo(other) ? cancelled(line) : 0) === line.quantity,
    ),
  );
  const postage = isEmptied && leftToRefund({ ...order, refunds: earlier }).shipping > 0;
  const request = {
    id: randomUUID(),
    lines,
    postage,
    reason,
    restock: true,
    elsewhere: false,
    refundsSeen: earlier.length,
  };
  await requestRefund(deps, order.number, request).catch((error: unknown) => {
    // Another refund got in first. Whatever it left is seen to in the next round.
    if (!(error instanceof ShopError && error.code === 'CONFLICT')) throw error;
  });
}
