// The two ways that a refund ends. The caller has locked its order.

import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import { refundLines, type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import type { OrderFlag } from '../../../contract/orders.ts';
import { announce } from '../../../platform/changes.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { linesWith } from '../../../rules/line-kinds.ts';
import { describeFlag } from '../../../rules/order-flags.ts';
import { sum } from '../../../rules/pricing.ts';
import { hasDashboardRefund } from '../../../rules/refund-amounts.ts';
import { readCountedLines, readObstacle } from '../../parcels/index.ts';
import { closeIfEmptied, completeOrderJob, reopenIfOwed } from '../finish.ts';
import { readFlagFacts } from '../flag-facts.ts';
import { clearShortFlag, without } from '../flags.ts';
import { describeEntry } from '../history.ts';
import { refundIncludedTax } from '../included-tax.ts';
import { mailOwner } from '../mail.ts';
import { amendOrder, moveOrder } from '../moves.ts';
import { readLines, readRefunds } from '../queries.ts';
import { readTaxPlace } from '../tax-places.ts';
import { mailRefund } from './mail.ts';
import { findStandingPart, firstPartId, readOwedParts } from './parts.ts';
import { queuePostageCheck } from './rest-postage.ts';
import { releaseUnnamedUnits, restockRefund } from './restock.ts';

/** Whether later refunds have returned as much as the last one that failed as a whole. */
function isMadeGood(all: RefundRow[]): boolean {
  const failed = all.findLast((part) => part.status === 'failed' && !findStandingPart(part, all));
  if (!failed) return true;
  const wanted = all.filter((part) => firstPartId(part) === firstPartId(failed));
  const later = all.slice(all.indexOf(failed)).filter(({ status }) => status === 'completed');
  return sum(later.map(({ amount }) => amount)) >= sum(wanted.map(({ amount }) => amount));
}

async function flagsAfter(
  tx: Transaction,
  order: OrderRow,
  refunded: number,
): Promise<OrderFlag[]> {
  if (!order.flags.includes('refund_failed')) return order.flags;
  const all = await readRefunds(tx, order.id);
  const isSettled =
    refunded >= order.total ||
    (isMadeGood(all) && (await readOwedParts(tx, order, all)).size === 0);
  return isSettled ? without(order.flags, 'refund_failed') : order.flags;
}

/** Whether a buyer who has all of their money back still has something that was free. A refund from the dashboard takes that too. */
async function keepsSomething(tx: Transaction, order: OrderRow): Promise<boolean> {
  const isWaiting = order.status === 'paid' && order.needsParcel;
  if (isWaiting && (await readObstacle(tx, order.id)) !== 'refunded') return true;
  const withFiles = linesWith('hasFiles', await readCountedLines(tx, [order.id]));
  if (withFiles.every(({ refunded, quantity }) => refunded === quantity)) return false;
  return !hasDashboardRefund(await readRefunds(tx, order.id));
}

/** Stock and status change only now, so a refund that fails has no stock to take back. */
export async function completeRefund(
  tx: Transaction,
  order: OrderRow,
  refund: RefundRow,
  completedAt: Date,
): Promise<void> {
  await tx
    .update(refunds)
    .set({
      status: 'completed',
      completedAt,
      checkAt: null,
      taxedIn: await readTaxPlace(tx, order),
    })
    .where(eq(refunds.id, refund.id));
  await refundIncludedTax(tx, order, refund.id);
  const refunded = order.refunded + refund.amount;

  const inFull =
    order.total > 0 &&
    refunded >= order.total &&
    order.status !== 'refunded' &&
    !(await keepsSomething(tx, order));
  const entry = { type: 'refunded', amount: refund.amount, source: refund.source } as const;
  const changes = { refunded, flags: await flagsAfter(tx, order, refunded) };
  const after = inFull
    ? await moveOrder(tx, order, 'refunded', entry, changes)
    : await amendOrder(tx, order, entry, changes);

  await restockRefund(tx, order, refund);
  if (inFull && order.status === 'paid') {
    await releaseUnnamedUnits(tx, order, refund);
    await queueJob(tx, completeOrderJob, { orderId: order.id });
  }
  // Its places in a run are free again, though no unit may have moved.
  if (inFull && (await readLines(tx, order.id)).some(({ runId }) => runId)) {
    await announce(tx, 'catalog');
  }
  await closeIfEmptied(tx, await clearShortFlag(tx, after));
  await mailRefund(tx, after, refund);
}

/** Frees the refund's money and lines to be refunded again. If another part of it stands, the lines move to that part. */
export async function failRefund(
  tx: Transaction,
  order: OrderRow,
  refund: RefundRow,
  why: string,
): Promise<void> {
  await tx
    .update(refunds)
    .set({ status: 'failed', failure: why, checkAt: null })
    .where(eq(refunds.id, refund.id));
  const standing = findStandingPart(refund, await readRefunds(tx, order.id));
  if (standing) {
    const { rowCount } = await tx
      .update(refundLines)
      .set({ refundId: standing.id })
      .where(eq(refundLines.refundId, refund.id));
    if (rowCount && standing.status === 'completed') await restockRefund(tx, order, standing);
  }
  const entry = { type: 'refund_failed', amount: refund.amount, why } as const;
  const flags = [...new Set([...order.flags, 'refund_failed' as const])];
  await closeIfEmptied(tx, await reopenIfOwed(tx, await amendOrder(tx, order, entry, { flags })));
  await queuePostageCheck(tx, order.id);
  await mailOwner(tx, order, {
    about: 'failed refund',
    subject: `A refund for order #${order.number} failed`,
    paragraphs: [
      describeEntry(entry),
      describeFlag('refund_failed', await readFlagFacts(tx, order)),
    ],
  });
}
