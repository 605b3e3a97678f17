import type {
  AdminLine,
  AdminOrder,
  PackingOrder,
} from '../../../../../server/contract/admin-orders.ts';
import type { RefundChoice } from '../../../../../server/rules/refund-amounts.ts';
import { productName } from '../../../lib/product.ts';

/** The lines as they are after refunds: what there is to pack, and what can still be refunded. */
export function unrefundedLines({ lines }: PackingOrder): AdminLine[] {
  return lines
    .map((line) => ({ ...line, quantity: line.quantity - line.refunded, refunded: 0 }))
    .filter(({ quantity }) => quantity > 0);
}

/** Such as "2 × Sticker and postage". */
export function describeRefund(order: AdminOrder, { lines, postage }: RefundChoice): string {
  const parts = order.lines.flatMap(({ id, name, variantName }) => {
    const chosen = lines.find((line) => line.id === id);
    return chosen ? `${chosen.quantity}\u00a0×\u00a0${productName(name, variantName)}` : [];
  });
  return new Intl.ListFormat('en-US').format(postage ? [...parts, 'postage'] : parts);
}
