import { and, eq, notInArray } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { categories, type CategoryRow } from '../../../../db/schema/catalog.ts';
import type { SourceCategory } from '../../../adapters/payments/catalog-source.ts';
import { categorySlug, claimCategorySlug } from '../slugs.ts';

/** A category that is gone from its source must not keep a renamed one from its address. */
async function renameOldCategory(
  tx: Transaction,
  row: CategoryRow,
  slugs: Set<string>,
): Promise<void> {
  if (row.source === 'shop') return;
  const slug = claimCategorySlug(row.name, slugs);
  await tx.update(categories).set({ slug }).where(eq(categories.id, row.id));
  slugs.delete(row.slug);
}

/** Returns our row for each of Square's ids. */
export async function storeSquareCategories(
  tx: Transaction,
  source: SourceCategory[],
): Promise<Map<string, CategoryRow>> {
  const rows = await tx.select().from(categories);
  const squareIds = source.map(({ id }) => id);
  const slugs = new Set(rows.map(({ slug }) => slug));
  // Square's "Stickers" takes over one of the same name, so that its address stays the same.
  const adoptable = new Map(
    rows.filter((row) => !squareIds.includes(row.squareId ?? '')).map((row) => [row.slug, row]),
  );

  const stored = new Map<string, CategoryRow>();
  for (const [index, { id: squareId, name, imageUrl: offered }] of source.entries()) {
    const known =
      rows.find((row) => row.squareId === squareId) ?? adoptable.get(categorySlug(name));
    const namesake = adoptable.get(categorySlug(name));
    if (namesake && namesake !== known) await renameOldCategory(tx, namesake, slugs);
    adoptable.delete(categorySlug(name));
    if (known) slugs.delete(known.slug);
    const slug = claimCategorySlug(name, slugs);
    // A picture that the owner uploaded here wins over Square's.
    const imageUrl = known?.imageUrl?.startsWith('/media/') ? known.imageUrl : offered;
    const values = { source: 'square', squareId, name, slug, imageUrl, withdrawn: false } as const;
    const saved = known
      ? await tx.update(categories).set(values).where(eq(categories.id, known.id)).returning()
      : await tx
          .insert(categories)
          .values({ ...values, position: rows.length + index })
          .returning();
    stored.set(squareId, only(saved));
  }

  await tx
    .update(categories)
    .set({ withdrawn: true })
    .where(and(eq(categories.source, 'square'), notInArray(categories.squareId, squareIds)));
  return stored;
}
