import type { RefundStatus, Totals } from '../contract/orders.ts';
import { priceCart } from './money.ts';

/** All in cents. `shipping` and `tax` are parts of `amount`. */
interface RefundAmounts {
  amount: number;
  shipping: number;
  tax: number;
}

interface RefundableLine {
  id: string;
  unitPrice: number;
  quantity: number;
  /** How many are in refunds that have not failed. */
  refunded: number;
  taxed: boolean;
}

export interface Refundable extends Totals {
  lines: RefundableLine[];
  refunds: (RefundAmounts & { status: RefundStatus })[];
}

export interface RefundChoice {
  lines: { id: string; quantity: number }[];
  postage: boolean;
}

/** A refund that is still under way has claimed its share already. */
export function leftToRefund(order: Omit<Refundable, 'lines'>): RefundAmounts {
  const claimed = order.refunds.filter(({ status }) => status !== 'failed');
  const left = (paid: number, part: keyof RefundAmounts): number =>
    Math.max(0, paid - claimed.reduce((sum, refund) => sum + refund[part], 0));
  return {
    amount: left(order.total, 'amount'),
    shipping: left(order.shipping, 'shipping'),
    tax: left(order.tax, 'tax'),
  };
}

/** What the choice gives back, on the server and on screen alike. Postage is never taxed. */
export function priceRefund(order: Refundable, choice: RefundChoice): RefundAmounts {
  const left = leftToRefund(order);
  const chosen = (line: RefundableLine): number =>
    choice.lines.find(({ id }) => id === line.id)?.quantity ?? 0;
  const worth = (lines: RefundableLine[], count: typeof chosen): number =>
    priceCart(lines.map((line) => ({ ...line, quantity: count(line) }))).subtotal;

  // Rounding the running sum, not each refund, makes the shares add up to the tax that was paid.
  const taxed = order.lines.filter((line) => line.taxed);
  const base = priceCart(taxed).subtotal;
  const refundedAfter = worth(taxed, (line) => line.refunded + chosen(line));
  const taxAfter = worth(taxed, chosen) > 0 ? Math.round((order.tax * refundedAfter) / base) : 0;
  const tax = Math.max(0, taxAfter - (order.tax - left.tax));

  const shipping = choice.postage ? left.shipping : 0;
  const amount = worth(order.lines, chosen) + shipping + tax;
  const isLast = order.lines.every((line) => line.refunded + chosen(line) === line.quantity);
  if (amount < left.amount && !(isLast && shipping === left.shipping)) {
    return { amount, shipping, tax };
  }
  // The last refund gives back what is left, whatever was refunded in Square's dashboard.
  const lastTax = Math.min(left.tax, left.amount);
  return { amount: left.amount, shipping: Math.min(shipping, left.amount - lastTax), tax: lastTax };
}
