import { useQueries } from '@tanstack/react-query';
import type { CartItem } from '../../../../../server/contract/cart.ts';
import type { Item, Variant } from '../../../../../server/contract/catalog.ts';
import { useCart } from '../cart/cart-queries.ts';
import { productByIdQuery } from '../catalog/catalog-queries.ts';
import { useLiveStock } from '../catalog/live-stock.ts';
import { usePendingCheckout, withOwnHold } from '../checkout/pending-checkout.ts';

export interface Listing {
  item: Item;
  variant: Variant;
}

export interface CartLine extends CartItem {
  /** Null once the product has left the shop. */
  listing: Listing | null;
}

interface CartLines {
  lines: CartLine[];
  isLoading: boolean;
  error: Error | undefined;
  retry: () => void;
}

/** The cart, with each product's details as they are now. */
export function useCartLines(): CartLines {
  const cart = useCart();
  const pending = usePendingCheckout();
  useLiveStock();
  const items = cart.data ?? [];
  const products = useQueries({ queries: items.map(({ product }) => productByIdQuery(product)) });
  const queries = [cart, ...products];

  const lines = items.map((line, index): CartLine => {
    const product = products[index]?.data;
    const item = product && withOwnHold(product, pending.data);
    const variant = item?.variants.find(({ id }) => id === line.product);
    return { ...line, listing: item && variant ? { item, variant } : null };
  });
  const failed = queries.filter((query) => query.isLoadingError);

  return {
    lines,
    isLoading: cart.isPlaceholderData || products.some((query) => query.isPending),
    error: failed[0]?.error ?? undefined,
    retry: () => {
      for (const query of failed) void query.refetch();
    },
  };
}
