import type { Item, ItemsQuery, ItemsReply } from '../../../contract/catalog.ts';
import type { Handlers } from '../../../platform/api/handlers.ts';
import { ShopError } from '../../../platform/errors.ts';
import { cachedJson } from '../../../platform/reply-cache.ts';
import { offerOf } from '../../../rules/offer.ts';
import { noSuchProduct } from '../lines.ts';
import { findItems, readStorefront, type Storefront } from './storefront.ts';

/** Without a category, those of every item. */
export function placesIn(storefront: Storefront, idOrSlug: string | undefined): Iterable<number> {
  if (!idOrSlug) return storefront.items.keys();
  const wanted = idOrSlug.toLowerCase();
  const category = storefront.categories.find(({ id, slug }) => id === wanted || slug === wanted);
  if (!category) throw new ShopError('NOT_FOUND', 'There is no such category');
  return storefront.placesByCategory.get(category.slug) ?? [];
}

export function listItems(storefront: Storefront, query: ItemsQuery): ItemsReply {
  const { ranks } = storefront;
  const { category, cursor, limit = Infinity } = query;
  const after = cursor ? ranks.get(cursor) : -1;
  if (after === undefined) throw new ShopError('BAD_INPUT', 'cursor is not one of ours');
  const places = placesIn(storefront, category);
  const found = findItems(storefront, places, limit + 1, ({ id }) => (ranks.get(id) ?? 0) > after);
  const items = found.slice(0, limit);
  return items.length < found.length ? { items, cursor: items.at(-1)?.id } : { items };
}

function findItemBySlug(storefront: Storefront, slug: string): Item {
  const item = storefront.bySlug.get(storefront.forwarding.products.get(slug) ?? slug);
  if (!item) throw noSuchProduct();
  return item;
}

/** Asked for by a variant's id, the item carries that variant's price and stock. */
function findItem(storefront: Storefront, id: string): Item {
  const product = storefront.byId.get(id);
  if (!product) throw noSuchProduct();
  const item = findItemBySlug(storefront, product.slug);
  const variant = item.variants.find((candidate) => candidate.id === id);
  return variant ? { ...item, ...offerOf([variant]) } : item;
}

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
