import type { AdminLine, PackingOrder } from '../../../../../server/contract/admin-orders.ts';

/** The lines as they are after refunds: what there is to pack, and what can still be refunded. */
export function keptLines({ lines }: PackingOrder): AdminLine[] {
  return lines
    .map((line) => ({ ...line, quantity: line.quantity - line.refunded, refunded: 0 }))
    .filter(({ quantity }) => quantity > 0);
}
