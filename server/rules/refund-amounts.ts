// What a refund gives back, on the server and on screen alike. Every amount is in cents.

import type { RefundSource, RefundStatus, Totals } from '../contract/orders.ts';
import { netPrice, type PricedLine, shippingTaxOf, sum } from './pricing.ts';

/** `shipping` and `tax` are parts of `amount`. */
export interface RefundAmounts {
  amount: number;
  shipping: number;
  tax: number;
}

export interface RefundableLine extends PricedLine {
  id: string;
  tax: number;
  /** How many are in refunds that have not failed. */
  refunded: number;
}

export interface Refundable extends Totals {
  lines: RefundableLine[];
  refunds: (RefundAmounts & {
    status: RefundStatus;
    source: RefundSource;
    forPostage?: number | null;
  })[];
}

export interface RefundChoice {
  lines: { id: string; quantity: number }[];
  postage: boolean;
  /** Only this much of the postage, and nothing else. */
  postageAmount?: number;
}

/** A refund that is still under way has claimed its share already. */
export function leftToRefund(order: Omit<Refundable, 'lines'>): RefundAmounts {
  const claimed = order.refunds.filter(({ status }) => status !== 'failed');
  const left = (paid: number, part: keyof RefundAmounts): number =>
    Math.max(0, paid - sum(claimed.map((refund) => refund[part])));
  return {
    amount: left(order.total, 'amount'),
    shipping: left(order.shipping, 'shipping'),
    tax: left(order.tax, 'tax'),
  };
}

/** What the buyer has yet to get back of the postage, whatever the tax file took earlier refunds for. */
export function postageLeft(order: Omit<Refundable, 'lines'>): number {
  const claimed = order.refunds.filter(({ status }) => status !== 'failed');
  const given = sum(claimed.map(({ forPostage, shipping }) => forPostage ?? shipping));
  return Math.max(0, Math.min(order.shipping - given, leftToRefund(order).amount));
}

/** All that the postage needs to know of an order. */
type WithLineTaxes = Omit<Refundable, 'lines'> & { lines: { tax: number }[] };

/** What refunding up to `most` of the remaining postage gives back, with its tax. Rounding the running share makes the parts add up. */
export function pricePostage(order: WithLineTaxes, most = Infinity): RefundAmounts {
  const left = postageLeft(order);
  const shipping = Math.min(most, left);
  const taxOn = (postage: number): number =>
    Math.round((shippingTaxOf(order) * postage) / Math.max(order.shipping, 1));
  const tax = taxOn(left) - taxOn(left - shipping);
  return { amount: shipping + tax, shipping, tax };
}

/** Fits a refund into what is left, so that the last one settles the tax and the postage too. */
export function fitInto(left: RefundAmounts, wanted: RefundAmounts): RefundAmounts {
  const amount = Math.min(wanted.amount, left.amount);
  const between = (least: number, part: number, most: number): number =>
    Math.min(Math.max(least, part), most);
  const after = left.amount - amount;
  const tax = between(left.tax - after, wanted.tax, Math.min(left.tax, amount));
  const leastShipping = left.shipping - (after - (left.tax - tax));
  const shipping = between(leastShipping, wanted.shipping, Math.min(left.shipping, amount - tax));
  return { amount, shipping, tax };
}

/** What `units` more of a line give back. Rounding the running share makes the parts add up. */
export function priceUnits(line: RefundableLine, units: number): Omit<RefundAmounts, 'shipping'> {
  const share = (whole: number): number =>
    Math.round((whole * (line.refunded + units)) / line.quantity) -
    Math.round((whole * line.refunded) / line.quantity);
  const tax = share(line.tax);
  return { amount: share(netPrice(line)) + tax, tax };
}

function chosenOf({ lines }: RefundChoice, line: RefundableLine): number {
  return lines.find(({ id }) => id === line.id)?.quantity ?? 0;
}

/** What the chosen units give back. */
export function priceLines(
  order: Refundable,
  choice: RefundChoice,
): Omit<RefundAmounts, 'shipping'> {
  const prices = order.lines.map((line) => priceUnits(line, chosenOf(choice, line)));
  return {
    amount: sum(prices.map(({ amount }) => amount)),
    tax: sum(prices.map(({ tax }) => tax)),
  };
}

export function hasDashboardRefund(refunds: Refundable['refunds']): boolean {
  return refunds.some(({ source, status }) => source === 'dashboard' && status !== 'failed');
}

export function priceRefund(order: Refundable, choice: RefundChoice): RefundAmounts {
  const left = leftToRefund(order);
  if (choice.postageAmount) return fitInto(left, pricePostage(order, choice.postageAmount));
  const postage = pricePostage(order);
  const goods = priceLines(order, choice);
  const wanted = choice.postage
    ? { ...postage, amount: goods.amount + postage.amount, tax: goods.tax + postage.tax }
    : { ...goods, shipping: 0 };

  // The last units take all that is left but the postage that she keeps. A refund from the
  // dashboard may have been for that postage, so after one the units are worth their own price.
  const isLast = order.lines.every(
    (line) => line.refunded + chosenOf(choice, line) === line.quantity,
  );
  const kept = choice.postage ? 0 : postage.amount;
  if (!isLast || (kept > 0 && hasDashboardRefund(order.refunds))) return fitInto(left, wanted);
  const tax = Math.max(0, left.tax - (choice.postage ? 0 : postage.tax));
  return fitInto(left, { ...wanted, amount: Math.max(0, left.amount - kept), tax });
}

/** Square's dashboard gives only an amount. It is the postage if it matches, and otherwise goods. */
export function splitDashboardRefund(order: WithLineTaxes, amount: number): RefundAmounts {
  const left = leftToRefund(order);
  const taxed = pricePostage(order);
  if (taxed.tax > 0 && amount === taxed.amount) return { ...fitInto(left, taxed), amount };
  const isPostage = amount === left.shipping;
  const tax = isPostage ? 0 : Math.round((left.tax * amount) / Math.max(left.amount, 1));
  return { ...fitInto(left, { amount, shipping: isPostage ? amount : 0, tax }), amount };
}

/** Up to `most` of a refund, with its share of the tax, and what is then left of it. */
export function takePart(whole: RefundAmounts, most: number): [RefundAmounts, RefundAmounts] {
  const tax = Math.round((whole.tax * Math.min(most, whole.amount)) / Math.max(whole.amount, 1));
  const part = fitInto(whole, { amount: most, shipping: 0, tax });
  return [
    part,
    {
      amount: whole.amount - part.amount,
      shipping: whole.shipping - part.shipping,
      tax: whole.tax - part.tax,
    },
  ];
}

/** How many of `quantity` refunded units can be ones that have left. If these differ, only she knows. */
export function shippedRange(
  line: { left: number; shipped: number },
  quantity: number,
): { least: number; most: number } {
  return { least: Math.max(0, quantity - line.left), most: Math.min(quantity, line.shipped) };
}

/**
 * What the buyer is still owed for a part that failed while the rest of its refund stands, so that its items stay
 * refunded. It is the money that no other item or postage can claim, so any later refund lowers it.
 */
export function stillOwed(order: Refundable, failed: RefundAmounts): RefundAmounts {
  const left = leftToRefund(order);
  const others = order.lines.map((line) => priceUnits(line, line.quantity - line.refunded).amount);
  const postage = Math.max(0, left.shipping - failed.shipping);
  const otherPostage = postage + pricePostage(order, postage).tax;
  return takePart(failed, Math.max(0, left.amount - sum(others) - otherPostage))[0];
}

export function forGoods({ amount, shipping, tax }: RefundAmounts): number {
  return amount - shipping - tax;
}

/** How much of its lost chargebacks she has recorded on an order. */
export function sumChargedBack(refunds: Refundable['refunds']): number {
  return sum(refunds.map(({ source, amount }) => (source === 'chargeback' ? amount : 0)));
}
