import type { OrderRow } from '../../../../db/schema/orders.ts';
import type { QuoteRequest } from '../../../contract/checkout.ts';
import type { AppliedDeal } from '../../../contract/deals.ts';
import type { Deps } from '../../../platform/deps.ts';
import { applyDeals, findFreeShipping, toApplied } from '../../../rules/deals.ts';
import { sum } from '../../../rules/pricing.ts';
import type { Line } from '../../catalog/index.ts';
import { readSettings } from '../../settings/index.ts';
import { type Postage, pricePostage } from '../postage/postage.ts';
import { findAddition, priceAddition } from '../shared-parcel.ts';
import { findDeals, unmetCode } from './uses.ts';

export interface DealtOrder {
  lines: (Line & { discount: number })[];
  postage: Postage;
  /** The order whose parcel it joins. */
  addsTo: OrderRow | null;
  deals: AppliedDeal[];
  dealHint: string | null;
  isCodeUsed: boolean;
}

function withoutCharge(postage: Postage): Postage {
  // A letter keeps its name, which is how the buyer learns that it has no tracking.
  return {
    ...postage,
    cost: 0,
    needsAddress: false,
    serviceName: postage.byLetter ? postage.serviceName : 'Free shipping',
  };
}

/** The goods and the postage, after every deal. */
export async function priceWithDeals(
  deps: Deps,
  listed: Line[],
  request: Omit<QuoteRequest, 'items'>,
): Promise<DealtOrder> {
  const { addTo, cartId, shippingAddress } = request;
  const addition = addTo ? await findAddition(deps, addTo, listed, cartId) : null;
  const parcel = addition?.parcel ?? [];
  const found = await findDeals(deps, request);
  // One order would have had an amount off only once.
  const had = parcel.flatMap((order) => order.deals).filter(({ kind }) => kind === 'amount');
  const deals = found.filter((deal) => !had.some(({ id }) => id === deal.id));

  const { lines, applied, fitting, hint } = applyDeals(listed, deals);
  const postage = addition
    ? await priceAddition(deps, parcel, lines)
    : await pricePostage(deps, await readSettings(deps), lines, shippingAddress);
  const shippingDeals = findFreeShipping(lines, deals, sum(parcel.map(({ subtotal }) => subtotal)));
  const free = postage.cost > 0 && shippingDeals[0];
  if (free) applied.push(toApplied(free, postage.cost));

  const coded = found.find(({ code }) => code);
  if (coded && ![...fitting, ...shippingDeals].includes(coded)) throw await unmetCode(deps, coded);
  return {
    lines,
    postage: free ? withoutCharge(postage) : postage,
    addsTo: addition?.addsTo ?? null,
    deals: applied,
    dealHint: addition ? null : hint,
    isCodeUsed: applied.some(({ id }) => id === coded?.id),
  };
}
