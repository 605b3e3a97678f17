import { randomUUID } from 'node:crypto';
import { and, eq, inArray } from 'drizzle-orm';
import { inChunks, type Transaction } from '../../../../db/connection.ts';
import { categories, productCategories } from '../../../../db/schema/catalog.ts';
import { claimCategorySlug } from '../slugs.ts';
import { fold } from './listing.ts';
import type { Step } from './plan.ts';
import type { StoredCatalog } from './stored-catalog.ts';

/** Makes the categories that are missing. A place in an archived one is kept, as in the editor. */
export async function writeCategories(
  tx: Transaction,
  steps: Step[],
  catalog: StoredCatalog,
): Promise<void> {
  const slugs = new Set(catalog.categories.map(({ slug }) => slug));
  // Of two namesakes, the one that is still offered comes last, and wins.
  const ranked = catalog.categories.toSorted((a, b) => Number(b.withdrawn) - Number(a.withdrawn));
  const ids = new Map(ranked.map(({ id, name }) => [fold(name), id]));
  const created: (typeof categories.$inferInsert)[] = [];
  function idOf(name: string): string {
    const known = ids.get(fold(name));
    if (known) return known;
    const id = randomUUID();
    const position = (catalog.categories.at(-1)?.position ?? 0) + created.length + 1;
    created.push({ id, source: 'shop', name, slug: claimCategorySlug(name, slugs), position });
    ids.set(fold(name), id);
    return id;
  }

  const moved = steps.filter((step) => step.categories);
  const links = moved.flatMap(({ id: productId, categories: names = [] }) =>
    names.map((name) => ({ productId, categoryId: idOf(name) })),
  );
  const { productId, categoryId } = productCategories;
  const current = tx
    .select({ id: categories.id })
    .from(categories)
    .where(eq(categories.archived, false));
  await inChunks(created, (rows) => tx.insert(categories).values(rows));
  await inChunks(
    moved.flatMap(({ known }) => known?.id ?? []),
    (some) =>
      tx
        .delete(productCategories)
        .where(and(inArray(productId, some), inArray(categoryId, current))),
  );
  await inChunks(links, (rows) => tx.insert(productCategories).values(rows).onConflictDoNothing());
}
