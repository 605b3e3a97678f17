import { and, eq, getTableColumns, inArray, type SQL } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import {
  categories,
  type CategoryRow,
  productCategories,
  productPictures,
  type ProductRow,
  products,
} from '../../../db/schema/catalog.ts';
import { media } from '../../../db/schema/media.ts';
import { type VariantRow, variants } from '../../../db/schema/stock.ts';
import type { Picture } from '../../contract/media.ts';
import { toPicture } from '../media/index.ts';

/** A product with its parts in order. Archived variants and categories are left out. */
export interface ProductRecord extends ProductRow {
  variants: VariantRow[];
  pictures: (Picture & { mediaId: string | null })[];
  categories: CategoryRow[];
}

export type PricedVariant = VariantRow & { price: number };

/** One that visitors can see. */
export interface ShopProduct extends ProductRecord {
  variants: PricedVariant[];
}

function byProduct<Row extends { productId: string }>(rows: Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(row.productId, [...(groups.get(row.productId) ?? []), row]);
  return groups;
}

/** In the order of the shop's lists. */
export async function loadProducts(db: Queryable, where?: SQL): Promise<ProductRecord[]> {
  const ids = db.select({ id: products.id }).from(products).where(where);
  const rows = await db
    .select()
    .from(products)
    .where(where)
    .orderBy(products.position, products.createdAt, products.id);
  const variantsOf = byProduct(
    await db
      .select()
      .from(variants)
      .where(and(inArray(variants.productId, ids), eq(variants.archived, false)))
      .orderBy(variants.position),
  );
  const picturesOf = byProduct(
    await db
      .select({ ...getTableColumns(productPictures), stored: media })
      .from(productPictures)
      .leftJoin(media, eq(media.id, productPictures.mediaId))
      .where(inArray(productPictures.productId, ids))
      .orderBy(productPictures.position),
  );
  const categoriesOf = byProduct(
    await db
      .select({ ...getTableColumns(categories), productId: productCategories.productId })
      .from(productCategories)
      .innerJoin(categories, eq(categories.id, productCategories.categoryId))
      .where(and(inArray(productCategories.productId, ids), eq(categories.archived, false)))
      .orderBy(categories.position, categories.name),
  );
  return rows.map((row) => ({
    ...row,
    variants: variantsOf.get(row.id) ?? [],
    pictures: (picturesOf.get(row.id) ?? []).map((picture) => ({
      ...toPicture(picture, picture.stored),
      mediaId: picture.mediaId,
    })),
    categories: categoriesOf.get(row.id) ?? [],
  }));
}

/** A product whose every category is not open yet is neither shown nor sold. */
export function isInShop(product: ProductRecord): product is ShopProduct {
  const reachable = product.categories.length === 0 || product.categories.some((c) => c.isOpen);
  const priced = product.variants.length > 0 && product.variants.every((v) => v.price !== null);
  return product.status === 'live' && !product.withdrawn && priced && reachable;
}
