import { eq } from 'drizzle-orm';
import type { Queryable } from '../../../../db/connection.ts';
import {
  categories,
  type CategoryRow,
  productCategories,
  productPictures,
  type ProductRow,
  products,
} from '../../../../db/schema/catalog.ts';
import { type VariantRow, variants } from '../../../../db/schema/stock.ts';
import { groupBy, type Stock } from './listing.ts';

export type PictureRow = typeof productPictures.$inferSelect;

export interface StoredProduct extends ProductRow {
  variants: VariantRow[];
  /** With the addresses that they came from, by which a file knows them. */
  pictures: PictureRow[];
  /** Archived ones too. */
  categories: CategoryRow[];
}

/** The whole catalogue as it is stored, in the order of the shop's lists. */
export interface StoredCatalog {
  products: StoredProduct[];
  categories: CategoryRow[];
}

export async function loadStoredCatalog(db: Queryable): Promise<StoredCatalog> {
  const owner = ({ productId }: { productId: string }): string => productId;
  const rows = await db
    .select()
    .from(products)
    .orderBy(products.position, products.createdAt, products.id);
  const variantsOf = groupBy(
    await db.select().from(variants).where(eq(variants.archived, false)).orderBy(variants.position),
    owner,
  );
  const picturesOf = groupBy(
    await db.select().from(productPictures).orderBy(productPictures.position),
    owner,
  );
  const linksOf = groupBy(await db.select().from(productCategories), owner);
  const allCategories = await db.select().from(categories).orderBy(categories.position);
  const categoryById = new Map(allCategories.map((row) => [row.id, row]));
  return {
    categories: allCategories,
    products: rows.map((row) => ({
      ...row,
      variants: variantsOf.get(row.id) ?? [],
      pictures: picturesOf.get(row.id) ?? [],
      categories: (linksOf.get(row.id) ?? [])
        .flatMap(({ categoryId }) => categoryById.get(categoryId) ?? [])
        .sort((a, b) => a.position - b.position),
    })),
  };
}

/** Undefined while it waits for a count. */
export function stockOf({ needsCount, tracked, onHand, uncounted }: VariantRow): Stock | undefined {
  if (needsCount) return undefined;
  return tracked ? Math.max(0, onHand - uncounted) : 'unlimited';
}

/** As a file gives it: a picture in our own store has the shop's address in front. */
export function addressOf({ url }: PictureRow, publicUrl: string): string {
  return url.startsWith('/') ? publicUrl + url : url;
}
