import { eq, sql } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import { refundLines, type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import { urgent } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import type { AdminLine, RefundRequest } from '../../../contract/admin-orders.ts';
import { transact } from '../../../platform/changes.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { watchService } from '../../../platform/outages.ts';
import { formatCents } from '../../../rules/money.ts';
import { leftToRefund, priceRefund } from '../../../rules/refund-amounts.ts';
import { readAdminLines } from '../lines.ts';
import { amendOrder } from '../moves.ts';
import { findOrderByNumber, lockOrder, readRefunds } from '../queries.ts';
import { completeRefund, sendRefund, syncRefunds } from './record.ts';

// Together these are shorter than the browser's timeout.
const SYNC_TIMEOUT_MS = 5000;
const SEND_TIMEOUT_MS = 7000;

function assertRefundable({ payments }: Deps, order: OrderRow): void {
  if (!order.paidAt) throw new ShopError('CONFLICT', 'This order has not been paid');
  if (order.mode !== payments.mode) {
    throw new ShopError(
      'CONFLICT',
      `This is a ${order.mode} order, and the shop is now in ${payments.mode} mode`,
    );
  }
}

function assertLinesLeft(lines: AdminLine[], chosen: RefundRequest['lines']): void {
  for (const { id, quantity } of chosen) {
    const line = lines.find((each) => each.id === id);
    if (!line) throw new ShopError('BAD_INPUT', 'That line is not part of this order');
    const left = line.quantity - line.refunded;
    if (quantity <= left) continue;
    throw new ShopError(
      'CONFLICT',
      left > 0
        ? `Only ${left} of ${line.name} can be refunded`
        : `${line.name} is already refunded`,
    );
  }
}

/** `reason` is for the buyer, when the shop refunds by itself. */
type Request = RefundRequest & { reason?: string };

/** Claims the lines and the money under the order's lock. Null when Square has nothing to do. */
async function recordIntent(
  tx: Transaction,
  orderId: string,
  request: Request,
): Promise<RefundRow | null> {
  const order = await lockOrder(tx, orderId);
  const earlier = await readRefunds(tx, orderId);
  if (earlier.some(({ id }) => id === request.id)) return null;
  if (earlier.length !== request.refundsSeen) {
    throw new ShopError(
      'CONFLICT',
      'This order has had another refund since you opened it. Look again before refunding more.',
    );
  }
  const refundable = { ...order, lines: await readAdminLines(tx, order), refunds: earlier };
  assertLinesLeft(refundable.lines, request.lines);
  if (request.postage && leftToRefund(refundable).shipping === 0) {
    throw new ShopError('CONFLICT', 'There is no postage left to refund');
  }
  const amounts = priceRefund(refundable, request);
  if (amounts.amount === 0 && leftToRefund(refundable).amount === 0 && order.total > 0) {
    throw new ShopError('CONFLICT', 'That leaves no money to refund');
  }
  const isLocal = request.elsewhere || amounts.amount === 0;
  if (order.refundsBlocked && !isLocal) {
    throw new ShopError(
      'CONFLICT',
      'Square takes no more refunds of this payment. Pay the buyer back another way, and record that here.',
    );
  }
  // An earlier refund may have failed since, which leaves more to give back.
  if (request.amount !== undefined && request.amount !== amounts.amount) {
    throw new ShopError(
      'CONFLICT',
      `That now comes to ${formatCents(amounts.amount)}. Look again before refunding.`,
    );
  }

  const [refund] = await tx
    .insert(refunds)
    .values({
      id: request.id,
      orderId,
      status: 'requested',
      ...amounts,
      elsewhere: request.elsewhere,
      reason: request.reason,
      restock: request.restock && request.lines.length > 0,
      // After this request has given up, so that the sweep never sends beside it.
      checkAt: sql`now() + interval '15 seconds'`,
    })
    .onConflictDoNothing()
    .returning();
  if (!refund) throw new ShopError('CONFLICT', "That id belongs to another order's refund");
  for (const { id: lineId, quantity } of request.lines) {
    await tx.insert(refundLines).values({ refundId: refund.id, lineId, quantity });
  }
  if (isLocal) {
    await completeRefund(tx, order, refund, new Date());
    return null;
  }
  await amendOrder(tx, order, `Refund of ${formatCents(refund.amount)} started`);
  return refund;
}

/** Once the intent is recorded the refund cannot be lost: the sweep finishes what this does not. */
export async function requestRefund(deps: Deps, number: number, request: Request): Promise<void> {
  if (request.lines.length === 0 && !request.postage) {
    throw new ShopError('BAD_INPUT', 'Choose something to refund');
  }
  if (request.postageAmount && request.lines.length > 0) {
    throw new ShopError('BAD_INPUT', 'Refund part of the postage by itself');
  }
  const order = await findOrderByNumber(deps.db, number);
  assertRefundable(deps, order);
  const { paymentId } = order;
  // It may have been refunded in the dashboard a moment ago. A repeated request needs no answer.
  if (paymentId && (await deps.db.$count(refunds, eq(refunds.id, request.id))) === 0) {
    await syncRefunds(deps, { ...order, paymentId }, urgent(deadline(SYNC_TIMEOUT_MS))).catch(
      (error: unknown) => {
        if (!(error instanceof ProviderError)) throw error;
        throw new ShopError(
          'PAYMENTS_UNAVAILABLE',
          'Square is not answering, so nothing was refunded',
        );
      },
    );
  }

  const refund = await transact(deps, (tx) => recordIntent(tx, order.id, request));
  if (!refund || !paymentId) return;
  await watchService(deps, 'Square refunds', () =>
    sendRefund(deps, { ...order, paymentId }, refund, urgent(deadline(SEND_TIMEOUT_MS))),
  ).catch((error: unknown) => {
    if (!(error instanceof ProviderError)) throw error;
  });
}
