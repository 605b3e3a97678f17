// What an order does to stock.

import { and, eq } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { type OrderLineRow, orderLines, orders } from '../../../db/schema/orders.ts';
import type { VariantRow } from '../../../db/schema/stock.ts';
import { availableStock, outOfStock } from './availability.ts';
import { type Move, moveStock } from './movements.ts';
import { lockVariants } from './variants.ts';

type Units = Pick<OrderLineRow, 'variantId' | 'quantity'>;

/** Each line with its variant, as that stands under the lock. */
async function lockLines<Line extends Units>(
  tx: Transaction,
  lines: Line[],
): Promise<(Line & { variant: VariantRow })[]> {
  const ids = lines.map(({ variantId }) => variantId);
  const locked = await lockVariants(tx, ids);
  return lines.flatMap((line) =>
    locked.filter(({ id }) => id === line.variantId).map((variant) => ({ ...line, variant })),
  );
}

/** Throws, and so undoes the transaction, unless every line can be held. A pre-order needs no stock. */
export async function holdStock(
  tx: Transaction,
  lines: (Units & Pick<OrderLineRow, 'name' | 'runId'>)[],
): Promise<void> {
  // A crowd queues for one variant's lock, so take it and move its counter in the same statement.
  if (lines.length > 1) await lockLines(tx, lines);
  const moves = lines.map(({ variantId, quantity }) => ({ variantId, held: quantity }));
  const moved = await moveStock(tx, null, moves);
  for (const { variantId, name, quantity } of lines.filter(({ runId }) => !runId)) {
    const level = moved.find(({ id }) => id === variantId);
    const left = level ? availableStock({ ...level, soldOutUntil: null }, quantity) : 0;
    if (left < quantity) throw outOfStock(variantId, name, left);
  }
}

export async function releaseStock(tx: Transaction, lines: Units[]): Promise<void> {
  const locked = await lockLines(tx, lines);
  await moveStock(
    tx,
    null,
    locked.map(({ variantId, quantity }) => ({ variantId, held: -quantity })),
  );
}

/** Only for the shop's own counts: Square's may already include this very sale. */
function lostHeldUnits({ tracked, squareId, onHand }: VariantRow, quantity: number): boolean {
  return tracked && !squareId && onHand < quantity;
}

function isCountedHere({ variant }: { variant: VariantRow }): boolean {
  return variant.tracked && !variant.squareId;
}

function isCountedBySquare({ variant }: { variant: VariantRow }): boolean {
  return variant.tracked && variant.squareId !== null;
}

/**
 * Takes paid units off sale. Units that were not held are taken even if they are short, so that
 * whatever is left goes to the buyer who paid and not on sale again.
 */
export async function sellStock(
  tx: Transaction,
  lines: OrderLineRow[],
  { orderNumber, wasHeld }: { orderNumber: number; wasHeld: boolean },
): Promise<{ shortLineIds: string[]; uncountedLineIds: string[] }> {
  const locked = await lockLines(tx, lines);
  const moves = locked.map(({ variantId, variant, quantity }): Move => {
    const move = { variantId, orderNumber, held: wasHeld ? -quantity : 0 };
    if (!variant.tracked) return move;
    // Square lowers its own count, sooner or later. Until a sync sees that, subtract it here.
    return variant.squareId ? { ...move, uncounted: quantity } : { ...move, onHand: -quantity };
  });
  await moveStock(tx, 'sold', moves);
  return {
    shortLineIds: locked
      .filter(({ variant, quantity }) =>
        wasHeld ? lostHeldUnits(variant, quantity) : availableStock(variant) < quantity,
      )
      .map(({ id }) => id),
    uncountedLineIds: locked.filter(isCountedBySquare).map(({ id }) => id),
  };
}

/** Puts refunded units back on sale. Returns the lines that Square counts, and must add itself. */
export async function returnStock<Line extends Units>(
  tx: Transaction,
  lines: Line[],
  orderNumber: number,
): Promise<Line[]> {
  const locked = await lockLines(tx, lines);
  const moves = locked
    .filter(isCountedHere)
    .map(({ variantId, quantity }) => ({ variantId, orderNumber, onHand: quantity }));
  await moveStock(tx, 'restocked', moves);
  return locked.filter(isCountedBySquare);
}

/** Adds what a run has brought. Returns the lines that Square counts, which must be added there. */
export async function receiveStock(
  tx: Transaction,
  lines: Units[],
): Promise<(Units & { variant: VariantRow })[]> {
  const locked = await lockLines(tx, lines);
  await moveStock(
    tx,
    'arrived',
    locked
      .filter(isCountedHere)
      .map(({ variantId, quantity }) => ({ variantId, onHand: quantity })),
  );
  return locked.filter(isCountedBySquare);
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
