import { eq } from 'drizzle-orm';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import { refunds } from '../../../../db/schema/refunds.ts';
import { urgent } from '../../../adapters/payments/payments.ts';
import { nullIfProviderFails, ProviderError } from '../../../adapters/provider-error.ts';
import type { RefundSource } from '../../../contract/orders.ts';
import { transact } from '../../../platform/changes.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { logSkipped, watchService } from '../../../platform/outages.ts';
import { storeChargebacks } from '../../fees/index.ts';
import { findCheckout } from '../checkout/queries.ts';
import { storePayments } from '../payment/record.ts';
import { assertPaid, findOrderByNumber } from '../queries.ts';
import { TILL_READING } from '../till-reading.ts';
import { type Intent, recordIntent, sourceOf } from './intent.ts';
import { sendRefund, syncRefunds } from './record.ts';

// Together these are shorter than the browser's timeout.
const SYNC_TIMEOUT_MS = 5000;
const SEND_TIMEOUT_MS = 7000;

function assertChoice({ lines, postage, postageAmount, bareAmount, retry }: Intent): void {
  const hasChosen = lines.length > 0 || postage || bareAmount;
  if (!hasChosen && !retry) throw new ShopError('BAD_INPUT', 'Choose something to refund');
  if (hasChosen && retry) throw new ShopError('BAD_INPUT', 'Send a failed refund again by itself');
  if (postageAmount && lines.length > 0) {
    throw new ShopError('BAD_INPUT', 'Refund part of the postage by itself');
  }
}

/** Real money that went back another way can be recorded whatever the shop is connected to now. */
function assertRefundable({ payments }: Deps, order: OrderRow, source: RefundSource): void {
  assertPaid(order);
  if (order.mode === payments.mode || (source !== 'shop' && order.mode === 'production')) return;
  throw new ShopError(
    'OTHER_MODE',
    `This is a ${order.mode} order, and the shop is now in ${payments.mode} mode`,
  );
}

/** Reads the order's payments and refunds from Square, where they may have changed a moment ago. */
async function syncMoney(deps: Deps, { id }: OrderRow): Promise<void> {
  const providerOrderId = (await findCheckout(deps.db, id))?.providerOrderId;
  if (!providerOrderId) return;
  const signal = urgent(deadline(SYNC_TIMEOUT_MS));
  try {
    const current = await deps.payments.readOrder(providerOrderId, signal);
    if (current.state === 'paid') {
      await storePayments(deps.db, { id, mode: deps.payments.mode }, current.order);
    }
    await syncRefunds(deps, id, signal);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    throw new ShopError('PAYMENTS_UNAVAILABLE', 'Square is not answering, so nothing was refunded');
  }
}

/** She may hear of a loss before the shop's next look at Square. */
async function syncChargebacks(deps: Deps): Promise<void> {
  const signal = urgent(deadline(SYNC_TIMEOUT_MS));
  await storeChargebacks(deps.db, await deps.payments.listDisputes(signal, logSkipped(deps)));
}

/** Once the intent is recorded the refund cannot be lost: the sweep finishes what this does not. */
export async function requestRefund(deps: Deps, number: number, intent: Intent): Promise<void> {
  assertChoice(intent);
  const order = await findOrderByNumber(deps.db, number);
  const source = sourceOf(intent);
  assertRefundable(deps, order, source);
  const isRepeat = (await deps.db.$count(refunds, eq(refunds.id, intent.id))) > 0;
  if (!isRepeat && source === 'shop') await syncMoney(deps, order);
  if (!isRepeat && source === 'chargeback') await syncChargebacks(deps).catch(nullIfProviderFails);

  const parts = await transact(deps, (tx) => recordIntent(tx, order.id, intent));
  // If she paid it back at the till, she may have restocked there too.
  if (source === 'recorded' && intent.restock) await queueJob(deps.db, TILL_READING, null);
  const signal = urgent(deadline(SEND_TIMEOUT_MS));
  for (const part of parts) {
    await watchService(deps, 'Square refunds', () => sendRefund(deps, order, part, signal)).catch(
      nullIfProviderFails,
    );
  }
}
