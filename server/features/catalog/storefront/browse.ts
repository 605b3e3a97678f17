import type { Item, ItemsQuery, ItemsReply } from '../../../contract/catalog.ts';
import type { Handlers } from '../../../platform/api/handlers.ts';
import { ShopError } from '../../../platform/errors.ts';
import { cachedJson } from '../../../platform/reply-cache.ts';
import { offerOf } from '../../../rules/offer.ts';
import { noSuchProduct } from '../lines.ts';
import { readStorefront, type Storefront } from './storefront.ts';

function itemsIn({ categories, items }: Storefront, idOrSlug: string | undefined): Item[] {
  if (!idOrSlug) return items;
  const wanted = idOrSlug.toLowerCase();
  const category = categories.find(({ id, slug }) => id === wanted || slug === wanted);
  if (!category) throw new ShopError('NOT_FOUND', 'There is no such category');
  return items.filter((item) => item.categories.includes(category.slug));
}

export function listItems(storefront: Storefront, query: ItemsQuery): ItemsReply {
  const { ranks } = storefront;
  const after = query.cursor ? ranks.get(query.cursor) : -1;
  if (after === undefined) throw new ShopError('BAD_INPUT', 'cursor is not one of ours');
  const rest = itemsIn(storefront, query.category).filter(({ id }) => (ranks.get(id) ?? 0) > after);
  const items = rest.slice(0, query.limit);
  return items.length < rest.length ? { items, cursor: items.at(-1)?.id } : { items };
}

function findItemBySlug(storefront: Storefront, slug: string): Item {
  const item = storefront.bySlug.get(slug);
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
