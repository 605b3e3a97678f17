import { and, eq, isNull, lt, or, sql } from 'drizzle-orm';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import type { PaymentState } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import type { Job } from '../../../platform/jobs.ts';
import { transact } from '../../../platform/transact.ts';
import { canMove, moveOrder } from '../moves.ts';
import { lockOrder, readOrder } from '../queries.ts';
import { recordPayment } from './record.ts';

const WAITING_BUYER_TIMEOUT_MS = 3000;

/** Square's answers can lag behind its payments, but not for an hour after a hold is over. */
export function isLongOverdue(order: OrderRow): boolean {
  return Date.now() - order.expiresAt.getTime() > 60 * 60_000;
}

export async function fetchPaymentState(
  deps: Deps,
  order: OrderRow,
  signal: AbortSignal,
): Promise<PaymentState> {
  if (!order.providerOrderId) return { state: 'open' };
  if (order.mode !== deps.payments.mode) {
    if (order.mode !== 'production') return { state: 'cancelled' };
    throw new ProviderError('unavailable', 'A real order cannot be read outside production');
  }
  return deps.payments.readOrder(order.providerOrderId, signal).catch((error: unknown) => {
    const unknown = error instanceof ProviderError && error.failure === 'not_found';
    if (!unknown || !isLongOverdue(order)) throw error;
    return { state: 'cancelled' };
  });
}

export async function applyPaymentState(
  deps: Deps,
  known: OrderRow,
  standing: PaymentState,
): Promise<OrderRow> {
  if (standing.state === 'open' || standing.state === 'processing') return known;
  return transact(deps, async (tx) => {
    const order = await lockOrder(tx, known.id);
    return standing.state === 'paid'
      ? recordPayment(tx, order, standing.payment)
      : moveOrder(tx, order, 'cancelled', 'The payment link was closed');
  });
}

/**
 * Asks the provider how an order stands, and makes the missing moves. Webhooks, the buyer's page,
 * polling and expiry all come here, so it never matters which is first.
 */
export async function syncOrder(
  deps: Deps,
  order: OrderRow,
  signal: AbortSignal,
): Promise<OrderRow> {
  return applyPaymentState(deps, order, await fetchPaymentState(deps, order, signal));
}

/** For someone who is waiting: the order as last known will do if the provider is slow or down. */
export async function trySyncOrder(deps: Deps, order: OrderRow): Promise<OrderRow> {
  try {
    return await syncOrder(deps, order, deadline(WAITING_BUYER_TIMEOUT_MS));
  } catch (error) {
    if (error instanceof ProviderError) return order;
    throw error;
  }
}

/** At most once a second for an order, however often its page asks. */
export async function refreshOrder(deps: Deps, order: OrderRow): Promise<OrderRow> {
  if (!canMove(order, 'paid')) return order;
  const rested = or(isNull(orders.peekedAt), lt(orders.peekedAt, sql`now() - interval '1 second'`));
  const [due] = await deps.db
    .update(orders)
    .set({ peekedAt: sql`now()` })
    .where(and(eq(orders.id, order.id), rested))
    .returning();
  return due ? trySyncOrder(deps, due) : order;
}

const SYNC_TIMEOUT_MS = 15_000;

export const syncOrderJob: Job<{ orderId: string }> = {
  name: 'sync_order',
  maxAttempts: 15,
  async run(deps, { orderId }, stopping) {
    await syncOrder(deps, await readOrder(deps.db, orderId), deadline(SYNC_TIMEOUT_MS, stopping));
  },
};
