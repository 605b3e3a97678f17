import type { AppliedDeal, OwnerDeal } from '../contract/deals.ts';
import { formatCents } from './money.ts';

const short = (cents: number | null): string => formatCents(cents ?? 0).replace(/\.00$/, '');

type Terms = Pick<OwnerDeal, 'kind' | 'percent' | 'amount' | 'quantity' | 'minSubtotal'>;

/** To end a sentence with: "3 for $10", "free shipping". */
export function describeOffer({ kind, percent, amount, quantity }: Terms): string {
  return {
    percent: `${percent ?? 0}% off`,
    amount: `${short(amount)} off`,
    bundle: `${quantity ?? 0} for ${short(amount)}`,
    shipping: 'free shipping',
  }[kind];
}

/** For a card: "Any 3 for $10", "Free shipping from $30". */
export function describeDeal(deal: Terms): string {
  const offer = describeOffer(deal).replace(/^f/, 'F');
  const perOrder = deal.kind === 'amount' && !deal.minSubtotal ? ' your order' : '';
  return `${deal.kind === 'bundle' ? 'Any ' : ''}${offer}${deal.minSubtotal ? ` from ${short(deal.minSubtotal)}` : perOrder}`;
}

/** The deals that lowered an order's goods, by name. */
export function nameDiscounts(deals: AppliedDeal[]): string {
  return deals.flatMap(({ kind, name }) => (kind === 'shipping' ? [] : name)).join(', ');
}
