import { and, eq, lte, sql } from 'drizzle-orm';
import { orders } from '../../../../db/schema/orders.ts';
import { urgent } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import { transact } from '../../../platform/changes.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { moveOrder } from '../moves.ts';
import { findOrderByNumber, lockOrder } from '../queries.ts';
import { cancelClosedOrder, closeLink } from './sync-order.ts';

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

/** Ends the unpaid checkouts from before that time. False if one may yet be paid. A dead token can tell nothing more. */
export async function closeCheckouts(deps: Deps, before: Date): Promise<boolean> {
  const pending = await deps.db
    .select()
    .from(orders)
    .where(
      and(
        eq(orders.status, 'pending'),
        eq(orders.mode, deps.payments.mode),
        lte(orders.createdAt, before),
      ),
    );
  for (const order of pending) {
    const outcome = await closeLink(deps, order, urgent(deadline(TIMEOUT_MS))).catch(
      (error: unknown) => {
        if (!(error instanceof ProviderError)) throw error;
        return error.failure === 'unavailable' && order.mode === 'production'
          ? 'processing'
          : 'closed';
      },
    );
    if (outcome === 'processing') return false;
    if (outcome === 'closed') {
      await transact(deps, (tx) =>
        cancelClosedOrder(tx, order, 'The shop changed how it takes payments'),
      );
    }
  }
  return true;
}
