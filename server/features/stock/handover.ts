// Passing a variant's count to Square, and back. The caller has locked the variants.
import { eq, inArray } from 'drizzle-orm';
import type { Transaction } from '../../../db/connection.ts';
import { owedChanges, type VariantRow, variants } from '../../../db/schema/stock.ts';
import { idsOf } from '../../rules/lists.ts';
import { unsoldUnits } from './availability.ts';
import { moveStock } from './movements.ts';
import { oweSquare } from './owed-changes.ts';
import { changeVariants, lockVariants } from './variants.ts';

/** For a variation that Square has just made, and so has none of. */
export async function handToSquare(
  tx: Transaction,
  own: VariantRow,
  squareId: string,
): Promise<void> {
  await changeVariants(tx, [own.id], { squareId, salePriceEdited: own.salePrice !== null });
  await oweSquare(tx, { ...own, squareId }, { change: unsoldUnits(own) - own.preOrdered });
}

/** Her own variant takes the place of its twin from Square, with its holds. Neither is at an event, or pre-ordered. */
export async function mergeVariants(
  tx: Transaction,
  own: VariantRow,
  twin: VariantRow,
  keepsCount: boolean,
): Promise<void> {
  const { atHome, held, squareId, tracked } = twin;
  const correction = keepsCount && own.tracked && !own.needsCount ? own.atHome - atHome : 0;
  await moveStock(tx, 'linked', [
    { variantId: twin.id, atHome: -atHome, held: -held },
    { variantId: own.id, atHome: atHome + correction - own.atHome, held },
  ]);
  // Counted and empty, so that a checkout which priced it a moment ago cannot hold it.
  await changeVariants(tx, [twin.id], {
    squareId: null,
    mergedInto: own.id,
    archived: true,
    tracked: true,
  });
  await changeVariants(tx, [own.id], {
    squareId,
    tracked,
    needsCount: false,
    cost: own.cost ?? twin.cost,
    salePriceEdited: own.salePrice !== null,
    countStoredAt: new Date(),
  });
  await tx.update(owedChanges).set({ variantId: own.id }).where(eq(owedChanges.variantId, twin.id));
  await oweSquare(tx, { id: own.id, squareId, tracked }, { change: correction });
}

/** The shop counts these products' variants itself again, starting from what it knows. */
export async function takeBackFromSquare(tx: Transaction, productIds: string[]): Promise<void> {
  const own = await tx
    .select({ id: variants.id })
    .from(variants)
    .where(inArray(variants.productId, productIds));
  const ids = idsOf(own);
  await lockVariants(tx, ids);
  await changeVariants(tx, ids, {
    squareId: null,
    squareWeight: null,
    squarePicture: null,
    soldOut: false,
    recountAt: null,
    doubted: 0,
  });
  await tx.delete(owedChanges).where(inArray(owedChanges.variantId, ids));
}
