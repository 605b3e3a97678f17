import type { VariantRow } from '../../../db/schema/stock.ts';
import { UNTRACKED_STOCK } from '../../contract/limits.ts';
import { ShopError } from '../../platform/errors.ts';

export type StockLevel = Pick<
  VariantRow,
  'tracked' | 'onHand' | 'held' | 'uncounted' | 'atHome' | 'soldOut' | 'soldOutUntil'
> & {
  /** During a pre-order run: how many more it takes, whatever the count. */
  places?: number;
};

/** What is still on an event's table. Whatever lowers the count without lowering `atHome` came off it. */
export function unitsAway({
  onHand,
  uncounted,
  atHome,
}: Pick<VariantRow, 'onHand' | 'uncounted' | 'atHome'>): number {
  return atHome === null ? 0 : Math.max(0, onHand - uncounted - atHome);
}

/** What can be bought now, by a buyer who holds `ownHold` of the held units. */
export function availableStock(level: StockLevel, ownHold = 0): number {
  if (level.places !== undefined) {
    return Math.min(UNTRACKED_STOCK, Math.max(0, level.places + ownHold));
  }
  const markedSoldOut = level.soldOut && (!level.soldOutUntil || level.soldOutUntil > new Date());
  if (markedSoldOut) return 0;
  if (!level.tracked) return UNTRACKED_STOCK;
  return Math.max(0, level.onHand - level.uncounted - unitsAway(level) - level.held + ownHold);
}

export function outOfStock(variantId: string, name: string, left: number): ShopError {
  const message = left > 0 ? `Only ${left} of ${name} left in stock` : `${name} is out of stock`;
  return new ShopError('OUT_OF_STOCK', message, { product: variantId });
}
