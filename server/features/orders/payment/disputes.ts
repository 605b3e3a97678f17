import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { payments } from '../../../../db/schema/checkouts.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import { stopDownloadLink } from '../downloads/links.ts';
import { raiseFlag } from '../flags.ts';
import { lockOrder } from '../queries.ts';

export function wasDisputed({ flags, dismissedFlags }: OrderRow): boolean {
  return [...flags, ...dismissedFlags].includes('disputed');
}

/** A dispute of some other sale is ignored. */
export async function recordDispute(tx: Transaction, paymentId: string): Promise<void> {
  const [ours] = await tx.select().from(payments).where(eq(payments.id, paymentId));
  const order = ours && (await lockOrder(tx, ours.orderId));
  if (!order || wasDisputed(order)) return;
  await stopDownloadLink(tx, order.id);
  await raiseFlag(tx, order, 'disputed');
}
