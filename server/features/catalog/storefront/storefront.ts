import { eq } from 'drizzle-orm';
import { categories, type CategoryRow } from '../../../../db/schema/catalog.ts';
import type { Category, Item } from '../../../contract/catalog.ts';
import { cachedUntilChange } from '../../../platform/cache.ts';
import { type Deps, perShop } from '../../../platform/deps.ts';
import { PLACEHOLDER_PICTURE } from '../../../rules/pictures.ts';
import { readStockLevels, type StockLevel } from '../../stock/index.ts';
import { isInShop, loadProducts, type ProductRecord, type ShopProduct } from '../records.ts';
import { nextTimedChange } from '../schedule.ts';
import { toItem } from './present.ts';

/** The catalogue as visitors see it. Never changed: a change to the shop makes a new one. */
export interface Storefront {
  categories: Category[];
  items: Item[];
  bySlug: Map<string, Item>;
  /** The products in the shop with current stock, by their own id and by each variant's. */
  byId: Map<string, ShopProduct>;
  /** Every product's place in the lists. Those that left keep theirs, so a cursor outlives them. */
  ranks: Map<string, number>;
  /** When the clock alone outdates it, by a release or the start or end of a sale. */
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
