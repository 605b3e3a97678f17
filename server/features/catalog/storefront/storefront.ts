import { eq } from 'drizzle-orm';
import { categories, type CategoryRow } from '../../../../db/schema/catalog.ts';
import type { Category, Item, Variant } from '../../../contract/catalog.ts';
import { fieldsWith } from '../../../contract/product-fields.ts';
import { cachedUntilChange } from '../../../platform/cache.ts';
import { type Deps, perShop } from '../../../platform/deps.ts';
import { offerOf } from '../../../rules/offer.ts';
import { pick } from '../../../rules/pick.ts';
import { PLACEHOLDER_PICTURE } from '../../../rules/pictures.ts';
import { availableStock, readStockLevels, type StockLevel } from '../../stock/index.ts';
import {
  isInShop,
  isReleased,
  loadProducts,
  nextTimedChange,
  type PricedVariant,
  type ProductRecord,
  preOrderLink,
  salePriceOf,
  type ShopProduct,
} from '../records.ts';

const PUBLIC_FIELDS = fieldsWith('public');

function toVariant(product: ShopProduct, variant: PricedVariant, now: number): Variant {
  const salePrice = salePriceOf(product, variant, now);
  const stockWith = (held: number): number =>
    isReleased(product, now) ? availableStock(variant, held) : 0;
  return {
    id: variant.id,
    name: variant.name,
    price: variant.price / 100,
    stock: stockWith(0),
    held: stockWith(variant.held) - stockWith(0),
    saleDetails: { onSale: salePrice !== null, salePrice },
  };
}

function toItem(product: ShopProduct, publicUrl: string, now: number): Item {
  const variants = product.variants.map((variant) => toVariant(product, variant, now));
  const released = isReleased(product, now);
  return {
    id: product.id,
    slug: product.slug,
    ...pick(product, PUBLIC_FIELDS),
    categories: product.categories.filter(({ isOpen }) => isOpen).map(({ slug }) => slug),
    ...offerOf(variants),
    images: product.pictures.map(({ url, alt, srcSet, width, height }) => ({
      url,
      alt: alt || product.name,
      srcSet,
      width,
      height,
    })),
    dimensions: { width: product.width, height: product.height },
    paymentLink: released ? preOrderLink(product, publicUrl) : null,
    releaseAt: released ? null : (product.releaseAt?.toISOString() ?? null),
    variants,
  };
}

/** The catalogue as visitors see it. Never changed: a change to the shop makes a new one. */
export interface Storefront {
  categories: Category[];
  items: Item[];
  bySlug: Map<string, Item>;
  /** The products in the shop with current stock, by their own id and by each variant's. */
  byId: Map<string, ShopProduct>;
  /** Every product's place in the lists. Those that left keep theirs, so a cursor outlives them. */
  ranks: Map<string, number>;
  /** When a release, or the start or end of a sale, next changes it. */
  goodUntil: number;
}

interface Rows {
  categories: CategoryRow[];
  products: ProductRecord[];
}

const readRows = cachedUntilChange(['catalog'], async ({ db }): Promise<Rows> => ({
  categories: await db
    .select()
    .from(categories)
    .where(eq(categories.archived, false))
    .orderBy(categories.position, categories.name),
  products: await loadProducts(db),
}));

function toCategories(rows: CategoryRow[], items: Item[]): Category[] {
  return rows.flatMap(({ id, name, slug, isOpen, withdrawn, imageUrl }) => {
    const members = items.filter((item) => item.categories.includes(slug));
    // A category that its source dropped stays while the shop's own products are in it.
    if (withdrawn && members.length === 0) return [];
    const category = { id, name, slug, isOpen };
    if (imageUrl) return { ...category, imageUrl };
    const first = members.find((item) => item.images.length > 0)?.images[0];
    return { ...category, imageUrl: first?.url ?? PLACEHOLDER_PICTURE, imageSrcSet: first?.srcSet };
  });
}

function build(rows: Rows, levels: Map<string, StockLevel>, publicUrl: string): Storefront {
  const products = rows.products.filter(isInShop).map((product) => ({
    ...product,
    variants: product.variants.map((variant) => ({ ...variant, ...levels.get(variant.id) })),
  }));
  const now = Date.now();
  const items = products.map((product) => toItem(product, publicUrl, now));
  return {
    categories: toCategories(rows.categories, items),
    items,
    bySlug: new Map(items.map((item) => [item.slug, item])),
    byId: new Map(products.flatMap((p) => [p, ...p.variants].map(({ id }) => [id, p] as const))),
    ranks: new Map(rows.products.map(({ id }, rank) => [id, rank])),
    goodUntil: nextTimedChange(products, now),
  };
}

interface Built {
  rows: Rows;
  levels: Map<string, StockLevel>;
  storefront: Storefront;
}

const lastBuilt = perShop((): { current?: Built } => ({}));

export async function readStorefront(deps: Deps): Promise<Storefront> {
  const [rows, levels] = await Promise.all([readRows(deps), readStockLevels(deps)]);
  const slot = lastBuilt(deps);
  const last = slot.current;
  if (last?.rows === rows && last.levels === levels && Date.now() < last.storefront.goodUntil) {
    return last.storefront;
  }
  const storefront = build(rows, levels, deps.config.publicUrl);
  slot.current = { rows, levels, storefront };
  return storefront;
}
