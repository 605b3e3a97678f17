import { eq, lt, sql } from 'drizzle-orm';
import type { Request } from 'express';
import { inTransaction, type Transaction } from '../../../../db/connection.ts';
import { checkouts, webhookEvents } from '../../../../db/schema/checkouts.ts';
import type { WebhookEvent } from '../../../adapters/payments/payments.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { queueJob, scheduledJob } from '../../../platform/jobs.ts';
import { queueCatalogSync } from '../../catalog/index.ts';
import { recheckFee } from '../../fees/index.ts';
import { requestRecount } from '../../stock/index.ts';
import { syncRefundJob } from '../refunds/sweep.ts';
import { TILL_READING } from '../till-reading.ts';
import { recordDispute } from './disputes.ts';
import { syncOrderJob } from './sync-order.ts';

export const WEBHOOK_PATH = '/api/webhooks/square';

/** Run by the shipping domain, and named here so that a webhook can queue it. */
export const ORDER_FOLLOWING = { name: 'follow_order', maxAttempts: 15 };

/** An event only makes the shop ask Square. The exception is a dispute, which flags its order at once. */
async function recordEvent(tx: Transaction, event: WebhookEvent): Promise<void> {
  const [fresh] = await tx
    .insert(webhookEvents)
    .values({ id: event.id, type: event.type })
    .onConflictDoNothing()
    .returning();
  if (!fresh || event.about === 'nothing') return;
  if (event.about === 'refund') {
    return queueJob(tx, syncRefundJob, { providerRefundId: event.providerRefundId });
  }
  if (event.about === 'dispute') return recordDispute(tx, event.paymentId);
  if (event.about === 'counts') return requestRecount(tx, event.variationIds);
  if (!('providerOrderId' in event)) return queueCatalogSync(tx);
  if (event.fee) await recheckFee(tx, event.fee.paymentId, event.fee.amount);

  const { state, checkAt, providerOrderId } = checkouts;
  // The sweep looks too, in case the process that takes the job is killed.
  const soon = sql`least(${checkAt}, now() + interval '5 seconds')`;
  const [ours] = await tx
    .update(checkouts)
    .set({ checkAt: sql`case when ${state} in ('open', 'cancelled') then ${soon} end` })
    .where(eq(providerOrderId, event.providerOrderId))
    .returning();
  // A sale at the till sends several events, which a short wait merges.
  if (!ours) return queueJob(tx, TILL_READING, null, 3);
  const { orderId } = ours;
  if (ours.checkAt) {
    await queueJob(tx, syncOrderJob, { orderId });
  } else if (ours.state === 'paid' && event.about === 'order') {
    await queueJob(tx, ORDER_FOLLOWING, { orderId });
  }
}

export async function receiveWebhook(
  { config, db, readWebhook }: Deps,
  req: Request,
): Promise<void> {
  const event = readWebhook?.({
    body: Buffer.isBuffer(req.body) ? req.body : Buffer.alloc(0),
    signature: req.get('x-square-hmacsha256-signature'),
    // As registered with Square, whatever a proxy made of it.
    url: config.publicUrl + WEBHOOK_PATH,
  });
  if (!event) throw new ShopError('BAD_SIGNATURE', 'This shop has no webhook signature key');
  if (event === 'bad_signature') throw new ShopError('BAD_SIGNATURE', 'The signature is wrong');
  if (event === 'malformed') throw new ShopError('BAD_INPUT', 'The body is not a Square event');
  await inTransaction(db, (tx) => recordEvent(tx, event));
}

/** Square repeats a delivery for three days at most. */
export const sweepWebhookEventsJob = scheduledJob('sweep_webhook_events', async ({ db }) => {
  const old = lt(webhookEvents.receivedAt, sql`now() - interval '7 days'`);
  await db.delete(webhookEvents).where(old);
});
