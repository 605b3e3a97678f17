import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Item } from '../../../../../server/contract/catalog.ts';
import type { PendingCheckout } from '../../../../../server/contract/checkout.ts';
import { offerOf } from '../../../../../server/rules/offer.ts';
import { api } from '../../../lib/api.ts';
import { storedCartId } from '../cart/cart-storage.ts';

async function fetchPending(): Promise<PendingCheckout | null> {
  const cartId = storedCartId();
  if (!cartId) return null;
  return (await api('GET /checkout/pending', { query: { cartId } })).checkout;
}

export function usePendingCheckout(): UseQueryResult<PendingCheckout | null> {
  return useQuery({
    queryKey: ['pending-checkout'],
    queryFn: fetchPending,
    // With initial data, pages neither wait for this query nor fail when it does.
    initialData: null,
  });
}

/** The item as this buyer sees it: what their own unpaid order holds is still theirs to buy. */
export function withOwnHold(item: Item, pending: PendingCheckout | null | undefined): Item {
  if (!pending) return item;
  const variants = item.variants.map((variant) => {
    const ordered = pending.items.find(({ product }) => product === variant.id)?.quantity ?? 0;
    // The hold may have ended since the order was fetched.
    const own = Math.min(ordered, variant.held);
    return { ...variant, stock: variant.stock + own, held: variant.held - own };
  });
  return { ...item, ...offerOf(variants), variants };
}
