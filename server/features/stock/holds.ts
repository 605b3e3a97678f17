import { and, eq } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { type OrderLineRow, orderLines, orders } from '../../../db/schema/orders.ts';
import { type VariantRow, variants } from '../../../db/schema/stock.ts';
import { announce } from '../../platform/changes.ts';
import { availableStock, outOfStock } from './availability.ts';
import { changeVariants, lockVariants } from './variants.ts';

type Counters = Partial<Pick<VariantRow, 'held' | 'onHand' | 'uncounted'>>;

/** Sets each line's counters from its variant as it stands under the lock. */
async function changeStock(
  tx: Transaction,
  lines: OrderLineRow[],
  change: (variant: VariantRow, line: OrderLineRow) => Counters,
): Promise<void> {
  const ids = lines.map((line) => line.variantId);
  for (const variant of await lockVariants(tx, ids)) {
    const line = lines.find(({ variantId }) => variantId === variant.id);
    if (!line) continue;
    await tx.update(variants).set(change(variant, line)).where(eq(variants.id, variant.id));
    await announce(tx, 'stock', variant.id);
  }
}

/** Throws, and so undoes the transaction, unless every line can be held. */
export async function holdStock(tx: Transaction, lines: OrderLineRow[]): Promise<void> {
  await changeStock(tx, lines, (variant, { name, quantity }) => {
    const left = availableStock(variant);
    if (left < quantity) throw outOfStock(name, left);
    return { held: variant.held + quantity };
  });
}

export async function releaseStock(tx: Transaction, lines: OrderLineRow[]): Promise<void> {
  await changeStock(tx, lines, (variant, { quantity }) => ({ held: variant.held - quantity }));
}

/** Only for the shop's own counts: Square's may already include this very sale. */
function lostHeldUnits({ tracked, squareId, onHand }: VariantRow, quantity: number): boolean {
  return tracked && !squareId && onHand < quantity;
}

/**
 * Takes paid units off sale. Units that were not held are taken even if they are short, so that
 * whatever is left goes to the buyer who paid and not on sale again.
 */
export async function sellStock(
  tx: Transaction,
  lines: OrderLineRow[],
  { wasHeld }: { wasHeld: boolean },
): Promise<{ oversold: boolean; uncountedLineIds: string[] }> {
  let oversold = false;
  const uncountedLineIds: string[] = [];
  await changeStock(tx, lines, (variant, { id, quantity }) => {
    oversold ||= wasHeld ? lostHeldUnits(variant, quantity) : availableStock(variant) < quantity;
    const held = variant.held - (wasHeld ? quantity : 0);
    if (!variant.tracked) return { held };
    if (!variant.squareId) return { held, onHand: variant.onHand - quantity };
    // Square lowers its own count, sooner or later. Until a sync sees that, subtract it here.
    uncountedLineIds.push(id);
    return { held, uncounted: variant.uncounted + quantity };
  });
  return { oversold, uncountedLineIds };
}

/** Puts refunded units back on sale. Returns the lines that Square counts, and must add itself. */
export async function returnStock<Line extends Pick<OrderLineRow, 'variantId' | 'quantity'>>(
  tx: Transaction,
  lines: Line[],
): Promise<Line[]> {
  const ids = lines.map(({ variantId }) => variantId);
  const locked = await lockVariants(tx, ids);
  const countedBySquare = [];
  for (const line of lines) {
    const variant = locked.find(({ id }) => id === line.variantId);
    if (!variant?.tracked) continue;
    if (variant.squareId) countedBySquare.push(line);
    else await changeVariants(tx, [variant.id], { onHand: variant.onHand + line.quantity });
  }
  await announce(tx, 'stock');
  return countedBySquare;
}

/** The quantities that a buyer's pending order holds, by variant. */
export async function readOwnHolds(db: Queryable, cartId: string): Promise<Map<string, number>> {
  const lines = await db
    .select({ variantId: orderLines.variantId, quantity: orderLines.quantity })
    .from(orders)
    .innerJoin(orderLines, eq(orderLines.orderId, orders.id))
    .where(and(eq(orders.cartId, cartId), eq(orders.status, 'pending')));
  return new Map(lines.map((line) => [line.variantId, line.quantity]));
}
