import { eq, inArray } from 'drizzle-orm';
import { categories, productCategories, products } from '../../db/schema/catalog.ts';
import { orders } from '../../db/schema/orders.ts';
import { variants } from '../../db/schema/stock.ts';
import { announce } from '../../server/platform/changes.ts';
import type { Shop } from './shop.ts';

/** After a write that went round the shop. */
export async function publish({ deps }: Pick<Shop, 'deps'>) {
  await announce(deps.db, 'catalog');
  await deps.changes.caughtUp();
}

export function allOrders({ deps }: Shop) {
  return deps.db.select().from(orders).orderBy(orders.number);
}

export async function stockOf(shop: Shop, slug: string): Promise<number> {
  return (await shop.api.get(`/api/products/${slug}`)).body.stock ?? 0;
}

export async function editCategory(
  shop: Shop,
  slug: string,
  changes: Partial<typeof categories.$inferInsert>,
) {
  await shop.deps.db.update(categories).set(changes).where(eq(categories.slug, slug));
  await publish(shop);
}

export async function editProduct(
  shop: Shop,
  slug: string,
  changes: Partial<typeof products.$inferInsert>,
) {
  await shop.deps.db.update(products).set(changes).where(eq(products.slug, slug));
  await publish(shop);
}

export async function editVariants(
  shop: Shop,
  slug: string,
  changes: Partial<typeof variants.$inferInsert>,
) {
  const { db } = shop.deps;
  const product = db.select({ id: products.id }).from(products).where(eq(products.slug, slug));
  await db.update(variants).set(changes).where(inArray(variants.productId, product));
  await publish(shop);
}

/** A category of products named "<name> 1", "<name> 2" and so on. */
export async function addCategory(shop: Shop, name: string, count: number) {
  const { db } = shop.deps;
  const slug = name.toLowerCase().replaceAll(' ', '-');
  const [category] = await db.insert(categories).values({ source: 'demo', name, slug }).returning();
  const rows = Array.from({ length: count }, (_, position) => ({
    source: 'demo' as const,
    name: `${name} ${position + 1}`,
    slug: `${slug}-${position + 1}`,
    position,
  }));
  const added = await db.insert(products).values(rows).returning({ productId: products.id });
  await db.insert(variants).values(added.map((product) => ({ ...product, price: 500 })));
  await db
    .insert(productCategories)
    .values(added.map((product) => ({ ...product, categoryId: category!.id })));
  await publish(shop);
}
