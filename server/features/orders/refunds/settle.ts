import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { orderLines, type OrderRow } from '../../../../db/schema/orders.ts';
import { refundLines, type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { formatCents } from '../../../rules/money.ts';
import { FLAG_WORDING } from '../../../rules/order-flags.ts';
import { completeOrderJob } from '../fulfilment/complete-order.ts';
import { describeLine, mailBuyer, mailOwner } from '../mail.ts';
import { amendOrder, moveOrder } from '../moves.ts';
import { restockRefund } from './restock.ts';

/** No paragraph for a refund from the dashboard, which does not say what it was for. */
async function itemise(tx: Transaction, refund: RefundRow): Promise<string[]> {
  if (refund.external) return [];
  const rows = await tx
    .select({ line: orderLines, quantity: refundLines.quantity })
    .from(refundLines)
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(eq(refundLines.refundId, refund.id))
    .orderBy(orderLines.position);
  const items = rows.map(({ line, quantity }) => describeLine({ ...line, quantity }));
  return [['It is for:', ...items, ...(refund.shipping > 0 ? ['Postage'] : [])].join('\n')];
}

/** Nothing follows from a refund until its money has gone, so a failed one has nothing to undo. */
export async function completeRefund(
  tx: Transaction,
  order: OrderRow,
  refund: RefundRow,
  completedAt: Date,
): Promise<void> {
  await tx
    .update(refunds)
    .set({ status: 'completed', completedAt, checkAt: null })
    .where(eq(refunds.id, refund.id));
  const amount = formatCents(refund.amount);
  const refunded = order.refunded + refund.amount;
  const inFull = refunded >= order.total && order.status !== 'refunded';
  if (inFull) await moveOrder(tx, order, 'refunded', `Refunded ${amount}`, { refunded });
  else await amendOrder(tx, order, `Refunded ${amount}`, { refunded });

  if (refund.restock) await restockRefund(tx, refund.id);
  if (inFull && !order.shippedAt) await queueJob(tx, completeOrderJob, { orderId: order.id });
  await mailBuyer(tx, order, {
    about: 'refund',
    subject: `A refund of ${amount} for order #${order.number}`,
    paragraphs: [
      `${amount} is going back the way it came. Your bank may take a few days to show it.`,
      ...(await itemise(tx, refund)),
      `Refunded so far: ${formatCents(refunded)} of ${formatCents(order.total)}.`,
    ],
  });
}

/** Its lines and its money can then be refunded again. */
export async function failRefund(
  tx: Transaction,
  order: OrderRow,
  refund: RefundRow,
  why: string,
): Promise<void> {
  await tx
    .update(refunds)
    .set({ status: 'failed', checkAt: null })
    .where(eq(refunds.id, refund.id));
  const note = `Refund of ${formatCents(refund.amount)} failed: ${why}`;
  await amendOrder(tx, order, note, {
    flags: [...new Set([...order.flags, 'refund_failed' as const])],
  });
  await mailOwner(tx, order, {
    about: 'failed refund',
    subject: `A refund for order #${order.number} failed`,
    paragraphs: [note, FLAG_WORDING.refund_failed.detail],
  });
}
