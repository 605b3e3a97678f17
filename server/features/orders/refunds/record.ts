import { eq } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import { type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import type { ProviderRefund } from '../../../adapters/payments/payments.ts';
import type { Deps } from '../../../platform/deps.ts';
import { transact } from '../../../platform/transact.ts';
import { formatCents } from '../../../rules/money.ts';
import { leftToRefund } from '../../../rules/refund-amounts.ts';
import { amendOrder } from '../moves.ts';
import { lockOrder, readRefunds } from '../queries.ts';
import { completeRefund, failRefund } from './settle.ts';

/** The dashboard names no lines, so the refund takes its proportion of the tax that is left. */
async function addExternalRefund(
  tx: Transaction,
  order: OrderRow,
  known: RefundRow[],
  { amount }: ProviderRefund,
): Promise<RefundRow> {
  const left = leftToRefund({ ...order, refunds: known });
  const share = Math.min(1, amount / Math.max(left.amount, 1));
  const tax = Math.min(amount, Math.round(left.tax * share));
  const shipping = share === 1 ? Math.min(left.shipping, amount - tax) : 0;
  await amendOrder(tx, order, `Refund of ${formatCents(amount)} started in Square's dashboard`);
  const row = { orderId: order.id, external: true, amount, shipping, tax };
  return only(
    await tx
      .insert(refunds)
      .values({ ...row, status: 'requested' })
      .returning(),
  );
}

async function record(tx: Transaction, orderId: string, found: ProviderRefund): Promise<void> {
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
