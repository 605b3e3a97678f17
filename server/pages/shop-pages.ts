import type { Category, Item } from '../contract/catalog.ts';
import { ALL_PRODUCTS_SLUG, LIST_PAGE_SIZE } from '../contract/limits.ts';
import type { Picture } from '../contract/media.ts';
import { findItems, listItems, placesIn, type Storefront } from '../features/catalog/index.ts';
import { toCents } from '../rules/money.ts';
import { categoryPath, itemPath } from '../rules/paths.ts';
import type { Page, PageRequest } from './page.ts';
import { plainTextOf } from '../features/settings/index.ts';

type ListedCategory = Pick<Category, 'name' | 'slug' | 'isOpen'>;

const EVERYTHING: ListedCategory = { name: '', slug: ALL_PRODUCTS_SLUG, isOpen: true };

export function safeItemPicture(item: Item): Picture | undefined {
  return item.mature ? undefined : item.images[0];
}

function findCategory({ categories }: Storefront, idOrSlug = ''): ListedCategory | undefined {
  const wanted = idOrSlug.toLowerCase();
  if (wanted === ALL_PRODUCTS_SLUG) return EVERYTHING;
  return categories.find(({ id, slug }) => id === wanted || slug === wanted);
}

function coverOf(storefront: Storefront, category: ListedCategory): Picture | undefined {
  const places = placesIn(storefront, category === EVERYTHING ? undefined : category.slug);
  return findItems(storefront, places, 1, (item) => safeItemPicture(item))[0]?.images[0];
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
  if (!category) {
    const slug = storefront.forwarding.categories.get(params.category?.toLowerCase() ?? '');
    return slug ? { movedTo: categoryPath(slug) } : null;
  }
  const name = category === EVERYTHING ? site.phrases.allProducts : category.name;
  if (!category.isOpen) return { title: name };
  return {
    path: categoryPath(category.slug),
    title: name,
    description: `${name} by ${site.artistName}.`,
    picture: coverOf(storefront, category),
    data: listData(storefront, category),
  };
}

export function describeProduct({ storefront, site, publicUrl, params }: PageRequest): Page | null {
  const { product: slug = '' } = params;
  const item = storefront.bySlug.get(storefront.forwarding.products.get(slug) ?? slug);
  const category = findCategory(storefront, params.category);
  if (!item) return null;
  const path = itemPath(item);
  if (!category?.isOpen || item.slug !== slug) return { movedTo: path };
  const description =
    plainTextOf(item.description, item.descriptionHtml) || `${item.name}, by ${site.artistName}.`;
  return {
    path,
    title: item.name,
    description,
    picture: safeItemPicture(item),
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
