import type { Address } from '../../../contract/address.ts';
import type { CartItem } from '../../../contract/cart.ts';
import type { OrderOrigin, Totals } from '../../../contract/orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { digest } from '../../../platform/digest.ts';
import { ShopError } from '../../../platform/errors.ts';
import { formatCents, priceCart, taxOn } from '../../../rules/money.ts';
import { assertAllowed, type Line, loadLines } from '../../catalog/index.ts';
import { type Quote, quoteShipping, readTaxRate } from '../../selling/index.ts';
import { readOwnHolds } from '../../stock/index.ts';

export interface CheckoutRequest {
  origin: OrderOrigin;
  items: CartItem[];
  /** Stands for the buyer's network address. Null when rate limits are off. */
  visitor: string | null;
  cartId?: string;
  shippingAddress?: Address;
  shippingCost?: number;
  subtotal?: number;
}

/** An order before it is stored, with every amount worked out by the server. */
export interface Draft {
  origin: OrderOrigin;
  visitor: string | null;
  cartId: string | null;
  address: Address | null;
  lines: Line[];
  quote: Quote;
  /** In percent. Null leaves the tax to Square's catalogue. */
  taxRate: number | null;
  totals: Totals;
  fingerprint: string;
}

/** Keeps every sum far inside a Postgres integer. */
const MAX_TOTAL = 100_000_000;

export async function draftOrder(deps: Deps, request: CheckoutRequest): Promise<Draft> {
  const { origin, visitor, cartId = null, shippingAddress, shippingCost } = request;
  const lines = await loadLines(deps.db, request.items);
  // The hold checks again. Refusing now saves a carrier call and keeps the buyer's old link.
  assertAllowed(lines, cartId ? await readOwnHolds(deps.db, cartId) : new Map<string, number>());
  const { subtotal } = priceCart(lines);
  if (request.subtotal !== undefined && request.subtotal !== subtotal) {
    const message = `A price has just changed. Your items now come to ${formatCents(subtotal)}`;
    throw new ShopError('PRICE_CHANGED', message);
  }
  const quote = await quoteShipping(deps, lines, shippingAddress);
  if (shippingCost !== undefined && shippingCost !== quote.cost) {
    const message = `The shipping cost for this order is ${formatCents(quote.cost)}`;
    throw new ShopError('SHIPPING_CHANGED', message, { shippingCost: quote.cost });
  }
  const taxRate = await readTaxRate(deps.db, shippingAddress?.state);
  const totals = priceCart(lines, quote.cost, taxOn(lines, taxRate ?? 0));
  if (totals.total > MAX_TOTAL) {
    throw new ShopError('OVER_LIMIT', `An order can come to ${formatCents(MAX_TOTAL)} at most`);
  }
  const address = shippingAddress ?? null;
  const goods = lines.map((line) => [line.variant.id, line.quantity, line.unitPrice].join()).sort();
  const terms = [totals, taxRate, quote.byLetter];
  const fingerprint = digest([deps.payments.mode, origin, goods, terms, address]);
  return { origin, visitor, cartId, address, lines, quote, taxRate, totals, fingerprint };
}
