import { inArray } from 'drizzle-orm';
import { fromNewRow } from '../../../db/columns.ts';
import type { Transaction } from '../../../db/connection.ts';
import { type VariantRow, variants } from '../../../db/schema/stock.ts';

/** What the catalogue may set. Held and uncounted units follow from orders alone. */
export type NewVariant = Omit<typeof variants.$inferInsert, 'held' | 'uncounted'>;

/** Always in id order, so that two transactions never wait for each other. */
export async function lockVariants(tx: Transaction, ids: string[]): Promise<VariantRow[]> {
  return tx
    .select()
    .from(variants)
    .where(inArray(variants.id, ids))
    .orderBy(variants.id)
    .for('no key update');
}

export async function addVariants(tx: Transaction, rows: NewVariant[]): Promise<void> {
  if (rows.length > 0) await tx.insert(variants).values(rows);
}

export async function changeVariants(
  tx: Transaction,
  ids: string[],
  changes: Partial<NewVariant>,
): Promise<void> {
  await tx.update(variants).set(changes).where(inArray(variants.id, ids));
}

/** Adds the rows that are new. Of the others, it changes only `columns`. */
export async function upsertVariants(
  tx: Transaction,
  rows: NewVariant[],
  columns: (keyof NewVariant)[],
): Promise<void> {
  await tx
    .insert(variants)
    .values(rows)
    .onConflictDoUpdate({ target: variants.id, set: fromNewRow(columns) });
}
