import type { Transaction } from '../../../../db/connection.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { transact } from '../../../platform/transact.ts';
import { moveOrder } from '../moves.ts';
import { lockOrder } from '../queries.ts';
import { applyPaymentState, fetchPaymentState, isLongOverdue } from './sync-order.ts';

/**
 * Makes a pending order unpayable, and leaves its hold alone. `settled` means that it was paid or
 * cancelled anyway, and `processing` that a payment is under way, so it must be left to finish.
 */
export async function closeLink(
  deps: Deps,
  order: OrderRow,
  signal: AbortSignal,
): Promise<'closed' | 'settled' | 'processing'> {
  const { linkId, providerOrderId } = order;
  if (!linkId || !providerOrderId) return 'closed';

  const before = await fetchPaymentState(deps, order, signal);
  if (before.state === 'processing') return 'processing';
  if ((await applyPaymentState(deps, order, before)).status !== 'pending') return 'settled';

  const deleted = await deps.payments.deleteLink({ linkId, providerOrderId }, signal);

  // The buyer may have paid between those two calls.
  const after = await fetchPaymentState(deps, order, signal);
  if (after.state === 'processing') return 'processing';
  if (after.state === 'cancelled') return 'closed';
  if ((await applyPaymentState(deps, order, after)).status !== 'pending') return 'settled';
  // A link that would not be deleted may have been paid a moment ago, with the order lagging.
  return deleted || isLongOverdue(order) ? 'closed' : 'processing';
}

/** Releases the hold after `closeLink`, unless the order has got a link since. */
export async function cancelClosedOrder(
  tx: Transaction,
  closed: OrderRow,
  note: string,
): Promise<OrderRow> {
  const order = await lockOrder(tx, closed.id);
  return order.linkId === closed.linkId ? moveOrder(tx, order, 'cancelled', note) : order;
}

/** If the provider is down this throws and the hold stays, since the link may still be paid. */
export async function expireOrder(deps: Deps, order: OrderRow, signal: AbortSignal): Promise<void> {
  if ((await closeLink(deps, order, signal)) !== 'closed') return;
  await transact(deps, (tx) => cancelClosedOrder(tx, order, 'The hold ran out'));
}
