// The one outbox of changes to Square's counts. A round of recounts sends them, and then reads.
import { and, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import { isAnyOf } from '../../../db/columns.ts';
import { only, type Queryable, type Transaction } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { orderLines } from '../../../db/schema/orders.ts';
import { owedChanges, type VariantRow, variants } from '../../../db/schema/stock.ts';
import { lockVariants } from './variants.ts';

/** The change is already in the locked variant's counters. Returns how much of it Square still lacks. */
export async function oweSquare(
  tx: Transaction,
  { id, squareId, tracked }: Pick<VariantRow, 'id' | 'squareId' | 'tracked'>,
  owed: Omit<typeof owedChanges.$inferInsert, 'variantId' | 'state'>,
): Promise<number> {
  if (!squareId || !tracked || owed.change === 0) return 0;
  const { doubted } = only(await lockVariants(tx, [id]));
  const counted = Math.min(doubted, Math.max(0, owed.change));
  const change = owed.change - counted;
  if (change !== 0) await tx.insert(owedChanges).values({ ...owed, change, variantId: id });
  await tx
    .update(variants)
    .set({ recountAt: sql`now()`, doubted: doubted - counted })
    .where(eq(variants.id, id));
  return change;
}

/** Once deliveries have served every pre-order, what Square still counts beyond them was never there. */
export async function dropDoubtedUnits(tx: Transaction, variantId: string): Promise<void> {
  const variant = only(await lockVariants(tx, [variantId]));
  if (variant.doubted === 0) return;
  await tx.update(variants).set({ doubted: 0 }).where(eq(variants.id, variantId));
  await oweSquare(tx, variant, { change: -variant.doubted });
}

export type OwedChange = typeof owedChanges.$inferSelect & {
  squareId: string;
  orderId: string | null;
  /** Square has yet to count the sale that this takes back, so its till would sell the units twice. */
  isEarly: boolean;
  /** Square no longer offers or counts the variant. */
  isGone: boolean;
};

/** Oldest first. `where` is on the changes or their variants. */
export function readOwedChanges(db: Queryable, where: SQL | undefined): Promise<OwedChange[]> {
  return db
    .select({
      ...getTableColumns(owedChanges),
      squareId: sql<string>`${variants.squareId}`,
      orderId: orderLines.orderId,
      isEarly: sql<boolean>`${orderLines.uncounted} is true`,
      isGone: sql<boolean>`${variants.archived} or not ${variants.tracked} or ${products.withdrawn}`,
    })
    .from(owedChanges)
    .innerJoin(variants, eq(variants.id, owedChanges.variantId))
    .innerJoin(products, eq(products.id, variants.productId))
    .leftJoin(orderLines, eq(orderLines.id, owedChanges.lineId))
    .where(where)
    .orderBy(owedChanges.happenedAt);
}

export function readDueChanges(db: Queryable, squareIds: string[]): Promise<OwedChange[]> {
  return readOwedChanges(
    db,
    and(isAnyOf(variants.squareId, squareIds), eq(owedChanges.state, 'due')),
  );
}

/** Any reading that began before now is then out of date. False if another copy has ended it first. */
export async function endOwedChange(
  tx: Transaction,
  { id, variantId, lineId }: OwedChange,
  outcome: 'done' | 'unsure',
): Promise<boolean> {
  await tx
    .update(variants)
    .set({ countStoredAt: sql`clock_timestamp()` })
    .where(eq(variants.id, variantId));
  const isIt = eq(owedChanges.id, id);
  const isUnchanged = and(isIt, eq(owedChanges.state, 'due'), eq(owedChanges.lineId, lineId ?? id));
  const { rowCount } = await (outcome === 'done'
    ? tx.delete(owedChanges).where(isIt)
    : tx.update(owedChanges).set({ state: 'asked' }).where(isUnchanged));
  return rowCount === 1;
}

/** The owner says that Square did subtract these lines' units. The count has them once Square has. */
export async function confirmOwedChanges(tx: Transaction, lineIds: string[]): Promise<void> {
  const isAsked = and(isAnyOf(owedChanges.lineId, lineIds), eq(owedChanges.state, 'asked'));
  const ids = (await readOwedChanges(tx, isAsked)).map(({ variantId }) => variantId);
  await lockVariants(tx, ids);
  await tx.update(owedChanges).set({ state: 'due', lineId: null }).where(isAsked);
  await tx
    .update(variants)
    .set({ recountAt: sql`now()` })
    .where(isAnyOf(variants.id, ids));
}
