import { inArray, ne, sql } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { categories, products } from '../../../../db/schema/catalog.ts';
import { ShopError } from '../../../platform/errors.ts';
import { claimProductSlug } from '../slugs.ts';
import { PRODUCT_ORDER } from './queries.ts';

export const CATEGORY_ORDER = [categories.position, categories.name];

export async function freeSlug(tx: Transaction, name: string, ownId?: string): Promise<string> {
  const others = ownId ? ne(products.id, ownId) : undefined;
  const rows = await tx.select({ slug: products.slug }).from(products).where(others);
  return claimProductSlug(name, new Set(rows.map(({ slug }) => slug)));
}

/** New work leads the shop's lists. */
export const FIRST_PLACE = sql<number>`(select coalesce(min(position), 0) - 1 from products)`;

/** The named rows share out the places that they hold, in the order given. No other row moves. */
export async function reorder(
  tx: Transaction,
  table: typeof products | typeof categories,
  ids: string[],
): Promise<void> {
  if ((await tx.$count(table, inArray(table.id, ids))) < ids.length) {
    throw new ShopError('NOT_FOUND', 'One of those no longer exists');
  }
  const order = table === products ? PRODUCT_ORDER : CATEGORY_ORDER;
  const rows = await tx
    .select({ id: table.id })
    .from(table)
    .orderBy(...order);
  const moved = new Set(ids);
  const next = moved.values();
  const arranged = rows.map(({ id }) => (moved.has(id) ? next.next().value : id));
  await tx.execute(sql`
    update ${table} set position = place
    from unnest(${sql.param(arranged)}::uuid[]) with ordinality as arranged (row_id, place)
    where id = row_id and position <> place`);
}
