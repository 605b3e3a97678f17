import { eq } from 'drizzle-orm';
import { type VariantRow, variants } from '../../../db/schema/stock.ts';
import { UNTRACKED_STOCK } from '../../contract/limits.ts';
import { cachedUntilChange } from '../../platform/cache.ts';
import { ShopError } from '../../platform/errors.ts';

export type StockLevel = Pick<
  VariantRow,
  'tracked' | 'onHand' | 'held' | 'uncounted' | 'soldOut' | 'soldOutUntil'
>;

/** What can be bought now, by a buyer who holds `ownHold` of the held units. */
export function availableStock(level: StockLevel, ownHold = 0): number {
  const markedSoldOut = level.soldOut && (!level.soldOutUntil || level.soldOutUntil > new Date());
  if (markedSoldOut) return 0;
  if (!level.tracked) return UNTRACKED_STOCK;
  return Math.max(0, level.onHand - level.uncounted - level.held + ownHold);
}

export function outOfStock(variantId: string, name: string, left: number): ShopError {
  const message = left > 0 ? `Only ${left} of ${name} left in stock` : `${name} is out of stock`;
  return new ShopError('OUT_OF_STOCK', message, { product: variantId });
}

/** By variant id. Kept apart from the catalogue, because it changes with every checkout. */
export const readStockLevels = cachedUntilChange(
  ['catalog', 'stock'],
  async ({ db }): Promise<Map<string, StockLevel>> => {
    const { id, tracked, onHand, held, uncounted, soldOut, soldOutUntil } = variants;
    const rows = await db
      .select({ id, tracked, onHand, held, uncounted, soldOut, soldOutUntil })
      .from(variants)
      .where(eq(variants.archived, false));
    return new Map(rows.map((row) => [row.id, row]));
  },
);
