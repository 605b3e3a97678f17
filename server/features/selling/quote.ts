import type { QuoteReply, QuoteRequest } from '../../contract/checkout.ts';
import { MIN_PAYMENT } from '../../contract/limits.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { formatCents } from '../../rules/money.ts';
import { type PricedOrder, priceOrder } from '../../rules/pricing.ts';
import { pick } from '../../rules/pick.ts';
import { assertAllowed, findLines, type Line } from '../catalog/index.ts';
import { readSettings } from '../settings/index.ts';
import { availableStock, readOwnHolds } from '../stock/index.ts';
import { leastPostage, type Postage, pricePostage } from './postage/postage.ts';
import { suggestState, taxRateFor } from './tax.ts';
import type { OrderRow } from '../../../db/schema/orders.ts';
import { priceAddition } from './shared-parcel.ts';

export interface Quote extends PricedOrder<Line>, Pick<QuoteReply, 'taxBy' | 'freeShippingGap'> {
  postage: Postage;
  /** In percent. Null leaves the tax to Square's catalogue. */
  taxRate: number | null;
  /** The order whose parcel it joins. */
  addsTo: OrderRow | null;
}

/** Keeps every sum far inside a Postgres integer. */
const MAX_TOTAL = 100_000_000;

function assertPayable({ total }: Quote): void {
  if (total > MAX_TOTAL) {
    throw new ShopError('OVER_LIMIT', `An order can come to ${formatCents(MAX_TOTAL)} at most`);
  }
  if (total > 0 && total < MIN_PAYMENT) {
    const [sum, least] = [total, MIN_PAYMENT].map(formatCents) as [string, string];
    const message = `This comes to ${sum}, and a card payment must be ${least} or more. Add something else.`;
    throw new ShopError('BELOW_MINIMUM', message);
  }
}

/** Prices an order, or refuses it. Checkout charges exactly this. */
export async function quoteOrder(deps: Deps, request: QuoteRequest): Promise<Quote> {
  const { db, config } = deps;
  const { items, shippingAddress, cartId, addTo } = request;
  const lines = await findLines(deps, items);
  const isShort = lines.some(({ variant, quantity }) => availableStock(variant) < quantity);
  const ownHolds = cartId && isShort ? await readOwnHolds(db, cartId) : new Map<string, number>();
  assertAllowed(lines, ownHolds, config.publicUrl);

  const settings = await readSettings(deps);
  const { addsTo, postage } = addTo
    ? await priceAddition(deps, addTo, lines, cartId)
    : { addsTo: null, postage: await pricePostage(deps, settings, lines, shippingAddress) };
  const taxRate = taxRateFor(settings, (addsTo?.shipTo ?? shippingAddress)?.state);
  const priced = priceOrder(lines, postage.cost, taxRate ?? 0);
  // Square's catalogue taxes reach only its own products.
  const isSquares = taxRate === null && lines.some(({ variant }) => variant.squareId !== null);
  const ownTax = settings.taxRates.length > 0 ? 'shop' : 'none';
  const gap = (settings.freeShippingFrom ?? 0) - priced.subtotal;
  const quote: Quote = {
    ...priced,
    postage,
    taxRate,
    addsTo,
    taxBy: isSquares ? 'square' : ownTax,
    freeShippingGap: gap > 0 && !addsTo ? gap : null,
  };
  assertPayable(quote);
  return quote;
}

export async function presentQuote(deps: Deps, request: QuoteRequest): Promise<QuoteReply> {
  const { lines, postage, ...quote } = await quoteOrder(deps, request);
  return {
    lines: lines.map((line) => ({
      product: line.variant.id,
      ...pick(line, ['quantity', 'unitPrice', 'discount']),
    })),
    ...pick(quote, [
      'discount',
      'subtotal',
      'shipping',
      'tax',
      'total',
      'taxBy',
      'freeShippingGap',
    ]),
    serviceName: postage.serviceName,
    shippingFrom: postage.needsAddress
      ? await leastPostage(deps, await readSettings(deps), postage)
      : null,
    suggestedState: request.shippingAddress && suggestState(request.shippingAddress),
  };
}
