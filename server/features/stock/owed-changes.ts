// Changes to a count that Square keeps, which Square has no other way to hear of.
import { eq, getTableColumns, sql } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { owedChanges, type VariantRow, variants } from '../../../db/schema/stock.ts';

/** The change is already in the locked variant's counters. The next recount takes it to Square first. */
export async function oweSquare(
  tx: Transaction,
  variant: Pick<VariantRow, 'id' | 'squareId' | 'tracked'>,
  change: number,
  happenedAt?: Date,
): Promise<void> {
  if (!variant.squareId || !variant.tracked || change === 0) return;
  await tx.insert(owedChanges).values({ variantId: variant.id, change, happenedAt });
  await tx
    .update(variants)
    .set({ recountAt: sql`now()` })
    .where(eq(variants.id, variant.id));
}

export type OwedChange = typeof owedChanges.$inferSelect & {
  squareId: string;
  /** Square no longer offers or counts the variant. */
  isGone: boolean;
};

export function readOwedChanges(db: Queryable, squareIds: string[]): Promise<OwedChange[]> {
  return db
    .select({
      ...getTableColumns(owedChanges),
      squareId: sql<string>`${variants.squareId}`,
      isGone: sql<boolean>`${variants.archived} or not ${variants.tracked} or ${products.withdrawn}`,
    })
    .from(owedChanges)
    .innerJoin(variants, eq(variants.id, owedChanges.variantId))
    .innerJoin(products, eq(products.id, variants.productId))
    .where(sql`${variants.squareId} = any(${sql.param(squareIds)})`)
    .orderBy(owedChanges.happenedAt);
}

/** Any reading that began before now is then out of date. */
export async function clearOwedChange(
  tx: Transaction,
  { id, variantId }: OwedChange,
): Promise<void> {
  await tx
    .update(variants)
    .set({ countStoredAt: sql`clock_timestamp()` })
    .where(eq(variants.id, variantId));
  await tx.delete(owedChanges).where(eq(owedChanges.id, id));
}
