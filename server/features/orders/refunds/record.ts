import { eq } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { payments } from '../../../../db/schema/checkouts.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import { type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import type { ProviderRefund } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { splitDashboardRefund } from '../../../rules/refund-amounts.ts';
import { storeFees } from '../../fees/index.ts';
import { addHistory } from '../history.ts';
import { TILL_READING } from '../till-reading.ts';
import { lockOrder, readLines, readPayments, readRefunds } from '../queries.ts';
import { askForPurpose } from './purpose.ts';
import { queuePostageCheck } from './rest-postage.ts';
import { completeRefund, failRefund } from './settle.ts';

async function addDashboardRefund(
  tx: Transaction,
  order: OrderRow,
  known: RefundRow[],
  { amount, paymentId }: ProviderRefund,
): Promise<RefundRow> {
  const source = 'dashboard';
  await addHistory(tx, order, { type: 'refund_started', amount, source });
  const amounts = splitDashboardRefund(
    { ...order, lines: await readLines(tx, order.id), refunds: known },
    amount,
  );
  return only(
    await tx
      .insert(refunds)
      .values({ ...amounts, orderId: order.id, paymentId, source, status: 'requested' })
      .returning(),
  );
}

async function record(tx: Transaction, orderId: string, found: ProviderRefund): Promise<void> {
  const order = await lockOrder(tx, orderId);
  if (found.blocksOthers) {
    await tx.update(payments).set({ state: 'blocked' }).where(eq(payments.id, found.paymentId));
  }
  if (found.fee && found.status === 'completed') {
    await storeFees(tx, [
      { id: found.id, mode: order.mode, orderId, at: found.changedAt, amount: found.fee },
    ]);
  }
  const known = await readRefunds(tx, orderId);
  const ours =
    known.find(({ providerRefundId }) => providerRefundId === found.id) ??
    known.find(({ id, providerRefundId }) => id === found.reference && !providerRefundId);
  // Answers can arrive out of order, and one that has settled never changes again.
  if (ours?.providerRefundId && ours.status !== 'pending') return;
  const refund = ours ?? (await addDashboardRefund(tx, order, known, found));

  await tx
    .update(refunds)
    .set({ providerRefundId: found.id, status: 'pending', checkAt: refund.checkAt ?? new Date() })
    .where(eq(refunds.id, refund.id));
  if (found.status === 'completed') await completeRefund(tx, order, refund, found.changedAt);
  if (found.status === 'failed') await failRefund(tx, order, refund, 'Square could not pay it out');
  if (ours || found.status === 'failed') return;
  await queuePostageCheck(tx, orderId);
  await askForPurpose(tx, order, refund);
  // She may have restocked in Square as she refunded, and the shop should know before she answers.
  await queueJob(tx, TILL_READING, null);
}

/**
 * Brings the shop in line with what the provider says of a refund. Replies, webhooks and polling
 * all come here, so it never matters which is first. A refund of some other sale is ignored.
 */
export async function recordRefund(deps: Deps, found: ProviderRefund): Promise<void> {
  const [ours] = await deps.db.select().from(payments).where(eq(payments.id, found.paymentId));
  if (ours) await transact(deps, (tx) => record(tx, ours.orderId, found));
}

/** Takes in every refund that the provider has of the order's payments. */
export async function syncRefunds(deps: Deps, orderId: string, signal: AbortSignal): Promise<void> {
  for (const { id } of await readPayments(deps.db, orderId)) {
    for (const found of await deps.payments.readRefundsOf(id, signal)) {
      await recordRefund(deps, found);
    }
  }
}

/** Safe to repeat. Throws when it is not known what became of the request. */
export async function sendRefund(
  deps: Deps,
  { id: orderId, number: orderNumber }: OrderRow,
  { id: refundId, paymentId, amount }: RefundRow,
  signal: AbortSignal,
): Promise<void> {
  if (!paymentId) return;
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
