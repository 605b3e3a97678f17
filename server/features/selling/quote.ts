import type { Addressee } from '../../contract/address.ts';
import type { QuoteReply, QuoteRequest } from '../../contract/checkout.ts';
import { MIN_PAYMENT } from '../../contract/limits.ts';
import type { Deps } from '../../platform/deps.ts';
import { badField, ShopError } from '../../platform/errors.ts';
import { describePlace } from '../../rules/destinations.ts';
import { anyHas, hasTrait } from '../../rules/line-kinds.ts';
import { formatCents } from '../../rules/money.ts';
import { listPrice, type PricedOrder, priceOrder, taxIncludedIn } from '../../rules/pricing.ts';
import { pick } from '../../rules/pick.ts';
import { DUTY_NOTICE } from '../../rules/zones.ts';
import {
  assertAllowed,
  dealState,
  findLines,
  type Line,
  readStorefront,
} from '../catalog/index.ts';
import { hasSwitchedOff, readSettings } from '../settings/index.ts';
import { availableStock, readOwnHolds } from '../stock/index.ts';
import { checkAddress } from './abroad/addresses.ts';
import { type DealtOrder, priceWithDeals } from './deals/price.ts';
import { assertFirstPurchase } from './one-per-person.ts';
import { ouncesOf } from './postage/packing.ts';
import { leastPostage } from './postage/postage.ts';
import { readTaxTerms, suggestState, taxesPostageTo, taxRateFor } from './tax.ts';

export interface Quote
  extends
    PricedOrder<Line & { ounces: number; includedTax: number }>,
    Omit<DealtOrder, 'lines'>,
    Pick<QuoteReply, 'taxBy' | 'freeShippingGap' | 'tip' | 'needsParcel' | 'needsState'> {
  /** Where it is taxed, if it `needsState` and the buyer has said. Empty for outside the US. */
  state: string | undefined;
  /** In percent. Null leaves the tax to Square's catalogue. */
  taxRate: number | null;
  /** If it does: the rate on the lines that are not in that catalogue. */
  ownTaxRate: number;
  /** Square's own taxes, which must keep off those lines. */
  blockedTaxIds: string[];
  /** As it is stored. */
  shippingAddress: Addressee | undefined;
}

/** Keeps every sum far inside a Postgres integer. */
const MAX_TOTAL = 100_000_000;

function assertPayable({ total, discount, lines }: Quote): void {
  if (total + discount > MAX_TOTAL) {
    throw new ShopError('OVER_LIMIT', `An order can come to ${formatCents(MAX_TOTAL)} at most`);
  }
  if (total > 0 && total < MIN_PAYMENT) {
    const sum = formatCents(total);
    const least = formatCents(MIN_PAYMENT);
    const isNamed = lines.length === 0 || lines.some(({ product }) => product.payWhatYouWant);
    const advice = isNamed ? 'Choose another amount.' : 'Add something else.';
    const message = `This comes to ${sum}, and a card payment must be ${least} or more. ${advice}`;
    throw new ShopError('BELOW_MINIMUM', message);
  }
}

/** Prices an order, or refuses it. Checkout charges exactly this. */
export async function quoteOrder(deps: Deps, request: QuoteRequest): Promise<Quote> {
  const { db, config } = deps;
  const { items, shippingAddress: typed, cartId, browserId, tip = 0 } = request;
  const terms = await readTaxTerms(deps);
  const { settings, square, taxesDownloads } = terms;
  if (tip > 0 && !settings.takesTips && (await hasSwitchedOff(db, 'takesTips'))) {
    throw badField('tip', 'This shop is not taking tips');
  }
  const shippingAddress = typed && checkAddress(settings, typed, { at: 'shippingAddress.' });
  const lines = await findLines(deps, items);
  const isShort = lines.some(({ variant, quantity }) => availableStock(variant) < quantity);
  const ownHolds = cartId && isShort ? await readOwnHolds(db, cartId) : new Map<string, number>();
  assertAllowed(lines, ownHolds, config.publicUrl);

  const dealt = await priceWithDeals(deps, lines, request);
  const { addition, postage, goesAbroad } = dealt;
  const needsParcel = anyHas('needsParcel', lines);
  const address = needsParcel ? (addition?.parcel.shipTo ?? shippingAddress ?? null) : null;
  await assertFirstPurchase(db, deps.payments.mode, lines, { cartId, browserId, address });
  const needsState = !needsParcel && taxesDownloads && listPrice(lines) > 0;
  const state = needsState
    ? goesAbroad
      ? ''
      : (request.state ?? shippingAddress?.state)
    : undefined;
  const taxRate = goesAbroad ? 0 : taxRateFor(settings, address?.state ?? state);
  const { ownTaxRate, includedRate } = goesAbroad ? { ownTaxRate: 0, includedRate: 0 } : terms;
  const weighed = dealt.lines.map((line) => {
    const { squareId } = line.variant;
    const isExempt =
      taxRate === null && squareId
        ? square.untaxedIds.includes(squareId)
        : line.product.taxExempt || !(hasTrait(line, 'needsParcel') || taxesDownloads);
    const includedTax = squareId ? 0 : taxIncludedIn({ ...line, isExempt }, includedRate);
    return { ...line, isExempt, includedTax, ounces: ouncesOf(settings.packages, line) };
  });
  // Only Square knows the tax on its own products, so with any of those it works out all of it.
  const isSquares = taxRate === null && lines.some(({ variant }) => variant.squareId !== null);
  const percent = isSquares ? 0 : (taxRate ?? ownTaxRate);
  const priced = priceOrder(weighed, postage.cost, percent, taxesPostageTo(terms, address?.state));
  const ownTax = settings.taxRates.length > 0 || ownTaxRate > 0 || goesAbroad ? 'shop' : 'none';
  const gap = (settings.freeShippingFrom ?? 0) - priced.subtotal;
  const quote: Quote = {
    ...dealt,
    ...priced,
    shippingAddress,
    // Only now, so that it counts towards no deal, tax or free shipping.
    tip,
    subtotal: priced.subtotal + tip,
    total: priced.total + tip,
    needsParcel,
    needsState,
    state,
    taxRate,
    ownTaxRate,
    blockedTaxIds: isSquares ? square.customTaxIds : [],
    taxBy: isSquares ? 'square' : ownTax,
    freeShippingGap: gap > 0 && !addition && !goesAbroad && postage.cost > 0 ? gap : null,
  };
  assertPayable(quote);
  return quote;
}

function describePostage(
  serviceName: string,
  {
    addition,
    shippingAddress: to,
    goesAbroad,
  }: Pick<Quote, 'addition' | 'shippingAddress' | 'goesAbroad'>,
): string {
  const where = to && ` to ${to.street}, ${describePlace(to)}${goesAbroad ? '' : ` ${to.zip}`}`;
  const how = addition
    ? 'Only what this adds to the postage of your order.'
    : `${serviceName}${where ?? ''}.`;
  return goesAbroad ? `${how} ${DUTY_NOTICE}` : how;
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
      'tip',
      'needsParcel',
      'needsState',
      'subtotal',
      'shipping',
      'tax',
      'total',
      'taxBy',
      'freeShippingGap',
      'deals',
      'dealHint',
      'isCodeUsed',
    ]),
    takesCode: (await readStorefront(deps)).deals.some(
      (deal) => deal.code && dealState(deal) === 'live',
    ),
    shipsBy:
      lines
        .flatMap(({ product }) => product.run?.shipsBy ?? [])
        .sort()
        .at(-1) ?? null,
    serviceName: postage.serviceName,
    postageNote: describePostage(postage.serviceName, quote),
    dutyNotice: quote.goesAbroad ? DUTY_NOTICE : null,
    shippingFrom: postage.needsAddress
      ? await leastPostage(deps, await readSettings(deps), postage)
      : null,
    suggestedState: request.shippingAddress && suggestState(request.shippingAddress),
  };
}
