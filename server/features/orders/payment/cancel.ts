import { sql } from 'drizzle-orm';
import { urgent } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import { transact } from '../../../platform/changes.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { moveOrder } from '../moves.ts';
import { findOrderByNumber, lockOrder } from '../queries.ts';
import { closeLink } from './sync-order.ts';

const TIMEOUT_MS = 8000;

/** Works even when Square cannot say how the order stands. Money that comes later is still found. */
export async function cancelUnpaidOrder(deps: Deps, number: number): Promise<void> {
  const known = await findOrderByNumber(deps.db, number);
  if (known.status === 'pending') {
    await closeLink(deps, known, urgent(deadline(TIMEOUT_MS))).catch((error: unknown) => {
      if (!(error instanceof ProviderError)) throw error;
    });
  }
  await transact(deps, async (tx) => {
    const order = await lockOrder(tx, known.id);
    if (order.paidAt) throw new ShopError('CONFLICT', 'This order is paid. Refund it instead.');
    await moveOrder(tx, order, 'cancelled', 'You cancelled it', { expiresAt: sql`now()` });
  });
}
