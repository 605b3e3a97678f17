import { eq, sql } from 'drizzle-orm';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import { only, type Transaction } from '../../../db/connection.ts';
import { orderHistory, type OrderRow, orders } from '../../../db/schema/orders.ts';
import type { OrderStatus } from '../../contract/orders.ts';
import { showFreedDeals, takeFromCart } from '../selling/index.ts';
import { releaseStock, sellStock } from '../stock/index.ts';
import { readLines } from './queries.ts';
import { settleLatePreOrders } from './runs/places.ts';
import { markSalesUncounted } from './uncounted-sales.ts';

const LEGAL_MOVES: Record<OrderStatus, OrderStatus[]> = {
  pending: ['paid', 'cancelled'],
  // Money that arrives late is still money.
  cancelled: ['paid'],
  paid: ['shipped', 'refunded'],
  shipped: ['refunded'],
  refunded: [],
};

type OrderChanges = PgUpdateSetSource<typeof orders>;
type Effect = (tx: Transaction, order: OrderRow) => Promise<OrderChanges>;

/** What arriving at a status does. Each gets the order as it was, and returns what to change. */
const EFFECTS: Partial<Record<OrderStatus, Effect>> = {
  async paid(tx, { id, number, status, origin, cartId, flags }) {
    const lines = await readLines(tx, id);
    const sale = { orderNumber: number, wasHeld: status === 'pending' };
    const { shortLineIds, uncountedLineIds } = await sellStock(tx, lines, sale);
    const awaitedIds = await settleLatePreOrders(tx, lines);
    const oversold = shortLineIds.some((lineId) => !awaitedIds.includes(lineId));
    await markSalesUncounted(tx, uncountedLineIds);
    if (origin === 'cart' && cartId) {
      const bought = lines.map(({ variantId, quantity }) => ({ product: variantId, quantity }));
      await takeFromCart(tx, cartId, bought);
    }
    return { checkAt: null, flags: oversold ? [...flags, 'oversold'] : flags };
  },

  async cancelled(tx, order) {
    const { id, providerOrderId } = order;
    await releaseStock(tx, await readLines(tx, id));
    await showFreedDeals(tx, order);
    return {
      expiresAt: sql`least(${orders.expiresAt}, now())`,
      checkAt: providerOrderId ? sql`now() + interval '10 seconds'` : null,
    };
  },
};

async function write(
  tx: Transaction,
  orderId: string,
  status: OrderStatus,
  note: string,
  changes: OrderChanges,
): Promise<OrderRow> {
  await tx.insert(orderHistory).values({ orderId, status, note });
  const written = await tx
    .update(orders)
    .set({ ...changes, status })
    .where(eq(orders.id, orderId))
    .returning();
  return only(written);
}

export function canMove(order: OrderRow, to: OrderStatus): boolean {
  return LEGAL_MOVES[order.status].includes(to);
}

/**
 * How a status changes. The caller has locked the order.
 * A move that was already made, or is not legal, does nothing.
 */
export async function moveOrder(
  tx: Transaction,
  order: OrderRow,
  to: OrderStatus,
  note: string,
  changes: OrderChanges = {},
): Promise<OrderRow> {
  if (!canMove(order, to)) return order;
  const effects = await EFFECTS[to]?.(tx, order);
  return write(tx, order.id, to, note, { ...effects, ...changes, visitor: null });
}

/** Takes a locked order back from shipped. It is no ordinary move, since it sells nothing again. */
export function reopenOrder(
  tx: Transaction,
  order: OrderRow,
  note: string,
  changes: OrderChanges,
): Promise<OrderRow> {
  return write(tx, order.id, 'paid', note, changes);
}

/** A line of history, and changes that leave the status as it is. The caller has locked the order. */
export async function amendOrder(
  tx: Transaction,
  order: OrderRow,
  note: string,
  changes: OrderChanges = {},
): Promise<OrderRow> {
  return write(tx, order.id, order.status, note, changes);
}
