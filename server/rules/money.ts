import type { Totals } from '../contract/orders.ts';

export interface PricedLine {
  /** In cents. */
  unitPrice: number;
  quantity: number;
}

/** The one place where a cart is added up, on the server and on screen alike. */
export function priceCart(lines: readonly PricedLine[], shipping = 0, tax = 0): Totals {
  const subtotal = lines.reduce((sum, line) => sum + line.unitPrice * line.quantity, 0);
  return { subtotal, shipping, tax, total: subtotal + shipping + tax };
}

/** As Square does it: on the whole subtotal, with half a cent going to the even one. */
export function taxOn(lines: readonly PricedLine[], percent: number): number {
  const millionths = priceCart(lines).subtotal * Math.round(percent * 10_000);
  const cents = Math.round(millionths / 1e6);
  return millionths % 1e6 === 500_000 && cents % 2 === 1 ? cents - 1 : cents;
}

/** Rounds, because 8.2 * 100 is just under 820. */
export function toCents(dollars: number): number {
  return Math.round(dollars * 100);
}

/** Avoids `Intl`, which is slow to start on a phone. */
export function formatCents(cents: number): string {
  const dollars = (Math.abs(cents) / 100).toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',');
  return `${cents < 0 ? '-' : ''}$${dollars}`;
}

/** As a form or a spreadsheet wants it: `1200.50`. */
export function toDollarText(cents: number): string {
  return (cents / 100).toFixed(2);
}
