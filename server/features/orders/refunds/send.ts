import type { OrderRow } from '../../../../db/schema/orders.ts';
import type { RefundRow } from '../../../../db/schema/refunds.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import type { Deps } from '../../../platform/deps.ts';
import { transact } from '../../../platform/transact.ts';
import { lockOrder, readRefunds } from '../queries.ts';
import { recordRefund } from './record.ts';
import { failRefund } from './settle.ts';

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
