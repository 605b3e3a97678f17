// What a paid order does to stock, and what its refunds give back.
import { eq, sql } from 'drizzle-orm';
import { isAnyOf } from '../../../db/columns.ts';
import type { Transaction } from '../../../db/connection.ts';
import type { OrderLineRow } from '../../../db/schema/orders.ts';
import { type VariantRow, variants } from '../../../db/schema/stock.ts';
import { idsOf } from '../../rules/lists.ts';
import { availableStock } from './availability.ts';
import { type Locked, lockLines, type Units } from './lines.ts';
import { moveStock } from './movements.ts';
import { dropDoubtedUnits, oweSquare } from './owed-changes.ts';
import { countOversold } from './square-counts.ts';

/** Square usually counts a sale a moment after its payment. */
const RECOUNT_AT = sql`least(${variants.recountAt}, now() + interval '2 seconds')`;

type SoldUnits = Units & Pick<OrderLineRow, 'variationId' | 'unarrived'>;

/** False for a line that was bought before its product went to Square, which never saw it as that product. */
function isSquares({ variant, variationId }: Locked<SoldUnits>): boolean {
  return variant.tracked && variationId !== null && variationId === variant.squareId;
}

function isShort({ variant, quantity, unarrived }: Locked<SoldUnits>, wasHeld: boolean): boolean {
  if (unarrived > 0) return false;
  if (!wasHeld) return availableStock(variant) < quantity;
  // Only for the shop's own counts: Square's may already include this very sale.
  return variant.tracked && !variant.squareId && variant.atHome < quantity;
}

interface Sale {
  orderNumber: number;
  wasHeld: boolean;
  /** False for a free order. */
  isKnownToSquare: boolean;
}

/**
 * Takes paid units off sale. Units that were not held are taken even if they are short, so that
 * whatever is left goes to the buyer who paid and not on sale again. A pre-order only claims its units.
 */
export async function sellStock(
  tx: Transaction,
  lines: OrderLineRow[],
  { orderNumber, wasHeld, isKnownToSquare }: Sale,
): Promise<{ isOversold: boolean; uncountedLineIds: string[] }> {
  const locked = await lockLines(tx, lines);
  await moveStock(
    tx,
    'sold',
    locked.map(({ variant, quantity, unarrived }) => ({
      variantId: variant.id,
      orderNumber,
      held: wasHeld ? -quantity : 0,
      atHome: variant.tracked ? unarrived - quantity : 0,
      preOrdered: unarrived,
    })),
  );
  // Square lowers its own count for these, sooner or later, and must be told of the others.
  const uncounted = isKnownToSquare ? locked.filter(isSquares) : [];
  for (const { variant, quantity } of locked.filter((line) => !uncounted.includes(line))) {
    await oweSquare(tx, variant, { change: -quantity });
  }
  if (uncounted.length > 0) {
    const ids = uncounted.map(({ variant }) => variant.id);
    await tx.update(variants).set({ recountAt: RECOUNT_AT }).where(isAnyOf(variants.id, ids));
  }
  return {
    isOversold: locked.some((line) => isShort(line, wasHeld)),
    uncountedLineIds: idsOf(uncounted),
  };
}

/** Of `quantity` refunded units, `shipped` had left and `unarrived` had yet to come. */
export interface Return extends SoldUnits {
  /** Of the change that Square is owed, if any. */
  id?: string;
  lineId: string;
  shipped: number;
}

interface Refund {
  orderNumber: number;
  restock: boolean;
  happenedAt: Date;
}

/** An oversold unit never existed, so its refund ends that debt whether or not she restocks. */
async function unitsBack(tx: Transaction, line: Locked<Return>, restock: boolean): Promise<number> {
  const { variant, quantity, shipped, unarrived } = line;
  if (!variant.tracked) return 0;
  if (restock) return quantity - unarrived;
  return Math.min(quantity - unarrived - shipped, await countOversold(tx, variant));
}

/** Ends the claims of refunded pre-orders, and puts restocked units back on sale. Returns how many Square's count gains. */
export async function returnStock(
  tx: Transaction,
  returned: Return,
  { orderNumber, restock, happenedAt }: Refund,
): Promise<number> {
  const [line] = await lockLines(tx, [returned]);
  if (!line) return 0;
  const { id, variant, unarrived } = line;
  const atHome = await unitsBack(tx, line, restock);
  await moveStock(tx, 'restocked', [
    { variantId: variant.id, orderNumber, atHome, preOrdered: -unarrived },
  ]);
  const lineId = isSquares(line) ? line.lineId : null;
  return oweSquare(tx, variant, { id, change: atHome + unarrived, happenedAt, lineId });
}

/** Takes off sale again units that Square's count has gained both from a refund here and from a restock there. */
export async function undoRestock(
  tx: Transaction,
  units: Units,
  { id, happenedAt, orderNumber }: { id: string; happenedAt: Date; orderNumber: number },
): Promise<void> {
  if (units.quantity === 0) return;
  const [line] = await lockLines(tx, [units]);
  if (!line?.variant.tracked) return;
  const { variant, quantity } = line;
  // While pre-orders wait, a rise in Square's count is set aside and never reaches the shelf.
  if (variant.preOrdered > 0) {
    const doubted = Math.max(0, variant.doubted - quantity);
    await tx.update(variants).set({ doubted }).where(eq(variants.id, variant.id));
  } else {
    await moveStock(tx, 'restocked', [{ variantId: variant.id, orderNumber, atHome: -quantity }]);
  }
  await oweSquare(tx, variant, { id, change: -quantity, happenedAt });
}

/** Adds what a run has brought to a locked variant. */
export async function receiveStock(
  tx: Transaction,
  variant: VariantRow,
  units: number,
): Promise<void> {
  if (!variant.tracked || units === 0) return;
  await moveStock(tx, 'arrived', [{ variantId: variant.id, atHome: units }]);
  await oweSquare(tx, variant, { change: units });
}

/** Gives units of a locked variant to an order that has pre-ordered them. Square counted that sale long ago. */
export async function servePreOrder(
  tx: Transaction,
  { id: variantId, tracked }: VariantRow,
  units: number,
  orderNumber: number,
): Promise<void> {
  const [moved] = await moveStock(tx, 'sold', [
    { variantId, orderNumber, atHome: tracked ? -units : 0, preOrdered: -units },
  ]);
  if (moved?.preOrdered === 0) await dropDoubtedUnits(tx, variantId);
}
