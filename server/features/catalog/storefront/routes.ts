import type { Handlers } from '../../../platform/api/handlers.ts';
import { cachedJson } from '../../../platform/reply-cache.ts';
import { findItem, findItemBySlug, listItems } from './browse.ts';
import { readStorefront } from './storefront.ts';

export const storefrontHandlers = {
  'GET /square/getSquareItems': cachedJson([readStorefront], ({ query }, [storefront]) =>
    listItems(storefront, query),
  ),
  'GET /getProduct': cachedJson([readStorefront], ({ query }, [storefront]) =>
    findItem(storefront, query.productId),
  ),
  'GET /square/getSquareCategories': cachedJson([readStorefront], (_call, [{ categories }]) => ({
    categories,
  })),
  'GET /products/:slug': cachedJson([readStorefront], ({ params }, [storefront]) =>
    findItemBySlug(storefront, params.slug),
  ),
  'GET /clock': () => ({ now: new Date().toISOString() }),
} satisfies Partial<Handlers>;
