import type { Category, Item } from '../contract/catalog.ts';
import { ALL_PRODUCTS_SLUG, LIST_PAGE_SIZE } from '../contract/limits.ts';
import type { Picture } from '../contract/media.ts';
import { findItems, listItems, placesIn, type Storefront } from '../features/catalog/index.ts';
import { toCents } from '../rules/money.ts';
import { categoryPath, itemPath } from '../rules/paths.ts';
import type { Page, PageRequest } from './page.ts';

type ListedCategory = Pick<Category, 'name' | 'slug' | 'isOpen'>;

const EVERYTHING: ListedCategory = { name: 'All the loot', slug: ALL_PRODUCTS_SLUG, isOpen: true };

export function safeItemPicture({ byId }: Storefront, item: Item): Picture | undefined {
  return byId.get(item.id)?.mature ? undefined : item.images[0];
}

function findCategory({ categories }: Storefront, idOrSlug = ''): ListedCategory | undefined {
  const wanted = idOrSlug.toLowerCase();
  if (wanted === ALL_PRODUCTS_SLUG) return EVERYTHING;
  return categories.find(({ id, slug }) => id === wanted || slug === wanted);
}

function coverOf(storefront: Storefront, category: ListedCategory): Picture | undefined {
  const places = placesIn(storefront, category === EVERYTHING ? undefined : category.slug);
  return findItems(storefront, places, 1, (item) => safeItemPicture(storefront, item))[0]
    ?.images[0];
}

function listData(storefront: Storefront, category: ListedCategory): Page['data'] {
  const slug = category === EVERYTHING ? undefined : category.slug;
  const firstPage = listItems(storefront, { category: slug, limit: LIST_PAGE_SIZE });
  return { categories: storefront.categories, list: { slug: category.slug, firstPage } };
}

export function describeShop({ storefront, site }: PageRequest): Page {
  return {
    path: '/shop',
    title: 'Shop',
    description: `Things to buy, made by ${site.artistName}.`,
    picture: coverOf(storefront, EVERYTHING),
    data: { categories: storefront.categories },
  };
}

export function describeCategory({ storefront, site, params }: PageRequest): Page | null {
  const category = findCategory(storefront, params.category);
  if (!category) return null;
  if (!category.isOpen) return { title: category.name };
  return {
    path: categoryPath(category.slug),
    title: category.name,
    description: `${category.name} by ${site.artistName}.`,
    picture: coverOf(storefront, category),
    data: listData(storefront, category),
  };
}

export function describeProduct({ storefront, site, publicUrl, params }: PageRequest): Page | null {
  const item = storefront.bySlug.get(params.product ?? '');
  const category = findCategory(storefront, params.category);
  if (!item || !category) return null;
  const path = itemPath(item);
  const description = item.description || `${item.name}, by ${site.artistName}.`;
  return {
    path,
    title: item.name,
    description,
    picture: safeItemPicture(storefront, item),
    type: 'product',
    data: { ...listData(storefront, category), product: item },
    schema: {
      '@type': 'Product',
      name: item.name,
      description,
      brand: { '@type': 'Brand', name: site.artistName },
      offers: describeOffers(item, publicUrl + path),
    },
  };
}

/** A schema.org Offer for each variant, at what it costs now. */
function describeOffers(item: Item, url: string): object[] {
  const whenInStock = item.paymentLink ? 'PreOrder' : 'InStock';
  return item.variants.map(({ id, name, price, stock, saleDetails }) => ({
    '@type': 'Offer',
    sku: id,
    name: item.variants.length > 1 ? name : undefined,
    url,
    price: ((saleDetails.salePrice ?? toCents(price)) / 100).toFixed(2),
    priceCurrency: 'USD',
    availability: `https://schema.org/${stock > 0 ? whenInStock : 'OutOfStock'}`,
    availabilityStarts: item.releaseAt ?? undefined,
  }));
}
