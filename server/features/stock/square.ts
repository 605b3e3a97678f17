import { and, eq, isNotNull, notInArray, sql } from 'drizzle-orm';
import type { Transaction } from '../../../db/connection.ts';
import type { OrderLineRow } from '../../../db/schema/orders.ts';
import { variants } from '../../../db/schema/stock.ts';
import type { SourceVariant } from '../../adapters/payments/catalog-source.ts';
import { announce } from '../../platform/changes.ts';

/** For a sync, which goes on to change any of them. In id order, like every other lock on them. */
export async function lockSquareVariants(tx: Transaction): Promise<void> {
  await tx
    .select({ id: variants.id })
    .from(variants)
    .where(isNotNull(variants.squareId))
    .orderBy(variants.id)
    .for('no key update');
}

export async function storeSquareVariants(
  tx: Transaction,
  productId: string,
  source: SourceVariant[],
): Promise<void> {
  for (const [position, { id: squareId, ...variant }] of source.entries()) {
    const values = { ...variant, productId, position, archived: false };
    const salePrice = sql`case when ${variants.salePriceEdited}
      then ${variants.salePrice} else excluded.sale_price end`;
    // Setting the unique id again would take a stronger lock, and deadlock with a checkout's lines.
    await tx
      .insert(variants)
      .values({ ...values, squareId })
      .onConflictDoUpdate({ target: variants.squareId, set: { ...values, salePrice } });
  }
  const offered = source.map(({ id }) => id);
  await tx
    .update(variants)
    .set({ archived: true })
    .where(and(eq(variants.productId, productId), notInArray(variants.squareId, offered)));
}

/** Stores Square's counts, and stops subtracting the sales that those counts include. */
export async function applySquareCounts(
  tx: Transaction,
  counts: Map<string, number>,
  counted: OrderLineRow[],
): Promise<void> {
  await tx.execute(sql`
    update ${variants} set on_hand = counts.value::int
    from jsonb_each_text(${JSON.stringify(Object.fromEntries(counts))}) as counts
    where square_id = counts.key and on_hand <> counts.value::int`);
  for (const { variantId, quantity } of counted) {
    await tx
      .update(variants)
      .set({ uncounted: sql`${variants.uncounted} - ${quantity}` })
      .where(eq(variants.id, variantId));
  }
  await announce(tx, 'stock');
}
