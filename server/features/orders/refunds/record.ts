import { eq } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import { type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import type { ProviderRefund } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import type { OrderFlag } from '../../../contract/orders.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { formatCents } from '../../../rules/money.ts';
import { describeFlag } from '../../../rules/order-flags.ts';
import { sum } from '../../../rules/pricing.ts';
import { splitExternalRefund } from '../../../rules/refund-amounts.ts';
import { without } from '../flags.ts';
import { closeIfEmptied, completeOrderJob } from '../fulfilment/complete.ts';
import { mailOwner } from '../mail.ts';
import { amendOrder, moveOrder } from '../moves.ts';
import { lockOrder, readRefunds } from '../queries.ts';
import { restockRefund } from './restock.ts';
import { mailRefund } from './mail.ts';

/** A failed refund is made good once later ones have returned as much, or nothing is left. */
async function flagsAfter(
  tx: Transaction,
  order: OrderRow,
  completed: RefundRow,
): Promise<OrderFlag[]> {
  if (!order.flags.includes('refund_failed')) return order.flags;
  const all = await readRefunds(tx, order.id);
  const failed = all.findLast(({ status }) => status === 'failed');
  const later = all
    .slice(failed ? all.indexOf(failed) : 0)
    .filter(({ status }) => status === 'completed');
  const isMadeGood =
    sum(later.map(({ amount }) => amount)) >= (failed?.amount ?? 0) ||
    order.refunded + completed.amount >= order.total;
  return isMadeGood ? without(order.flags, 'refund_failed') : order.flags;
}

/** Stock and status change only now, so a refund that fails has nothing to undo. */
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
  const inFull = order.total > 0 && refunded >= order.total && order.status !== 'refunded';
  const note = refund.elsewhere ? `Refunded ${amount}, outside Square` : `Refunded ${amount}`;
  const changes = { refunded, flags: await flagsAfter(tx, order, refund) };
  const after = inFull
    ? await moveOrder(tx, order, 'refunded', note, changes)
    : await amendOrder(tx, order, note, changes);

  await restockRefund(tx, order, refund);
  if (inFull && order.status === 'paid') {
    await queueJob(tx, completeOrderJob, { orderId: order.id });
  }
  await closeIfEmptied(tx, after);
  await mailRefund(tx, after, refund);
}

/** Its lines and its money can then be refunded again. */
async function failRefund(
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
  const flags = [...new Set([...order.flags, 'refund_failed' as const])];
  await amendOrder(tx, order, note, { flags });
  await mailOwner(tx, order, {
    about: 'failed refund',
    subject: `A refund for order #${order.number} failed`,
    paragraphs: [note, describeFlag('refund_failed', order)],
  });
}

async function addExternalRefund(
  tx: Transaction,
  order: OrderRow,
  known: RefundRow[],
  { amount }: ProviderRefund,
): Promise<RefundRow> {
  await amendOrder(tx, order, `Refund of ${formatCents(amount)} started in Square's dashboard`);
  const row = {
    orderId: order.id,
    external: true,
    ...splitExternalRefund({ ...order, refunds: known }, amount),
  };
  return only(
    await tx
      .insert(refunds)
      .values({ ...row, status: 'requested' })
      .returning(),
  );
}

async function record(tx: Transaction, orderId: string, found: ProviderRefund): Promise<void> {
  if (found.blocksOthers) {
    await tx.update(orders).set({ refundsBlocked: true }).where(eq(orders.id, orderId));
  }
  const order = await lockOrder(tx, orderId);
  const known = await readRefunds(tx, orderId);
  const ours =
    known.find(({ providerRefundId }) => providerRefundId === found.id) ??
    known.find(({ id, providerRefundId }) => id === found.reference && !providerRefundId);
  // Answers can arrive out of order, and one that has settled never changes again.
  if (ours?.providerRefundId && ours.status !== 'pending') return;
  const refund = ours ?? (await addExternalRefund(tx, order, known, found));

  await tx
    .update(refunds)
    .set({ providerRefundId: found.id, status: 'pending', checkAt: refund.checkAt ?? new Date() })
    .where(eq(refunds.id, refund.id));
  if (found.status === 'completed') await completeRefund(tx, order, refund, found.changedAt);
  if (found.status === 'failed') await failRefund(tx, order, refund, 'Square could not pay it out');
}

/**
 * Brings the shop in line with what the provider says of a refund. Replies, webhooks and polling
 * all come here, so it never matters which is first. A refund of some other sale is ignored.
 */
export async function recordRefund(deps: Deps, found: ProviderRefund): Promise<void> {
  const [order] = await deps.db
    .select({ id: orders.id })
    .from(orders)
    .where(eq(orders.paymentId, found.paymentId));
  if (order) await transact(deps, (tx) => record(tx, order.id, found));
}

export type PaidOrder = OrderRow & { paymentId: string };

/** Takes in every refund that the provider has of the order's payment. */
export async function syncRefunds(
  deps: Deps,
  order: PaidOrder,
  signal: AbortSignal,
): Promise<void> {
  for (const found of await deps.payments.readRefundsOf(order.paymentId, signal)) {
    await recordRefund(deps, found);
  }
}

/** Safe to repeat. Throws when it is not known what became of the request. */
export async function sendRefund(
  deps: Deps,
  { id: orderId, number: orderNumber, paymentId }: PaidOrder,
  { id: refundId, amount }: RefundRow,
  signal: AbortSignal,
): Promise<void> {
  try {
    const request = { refundId, orderNumber, paymentId, amount };
    await recordRefund(deps, await deps.payments.createRefund(request, signal));
  } catch (error) {
    if (!(error instanceof ProviderError) || error.failure === 'unavailable') throw error;
    await transact(deps, async (tx) => {
      const order = await lockOrder(tx, orderId);
      const refund = (await readRefunds(tx, orderId)).find(({ id }) => id === refundId);
      if (refund?.status !== 'requested') return;
      await failRefund(tx, order, refund, `it was refused (${error.message})`);
    });
  }
}
