import { and, eq, inArray, sql } from 'drizzle-orm';
import { inTransaction, type Queryable, type Transaction } from '../../../../db/connection.ts';
import { cartItems } from '../../../../db/schema/selling.ts';
import type { CartItem } from '../../../contract/cart.ts';
import type { Deps } from '../../../platform/deps.ts';
import type { Job } from '../../../platform/jobs.ts';
import { assertAllowed, loadLines, readStorefront } from '../../catalog/index.ts';
import { readOwnHolds } from '../../stock/index.ts';

export async function readCart(db: Queryable, cartId: string): Promise<CartItem[]> {
  return db
    .select({ product: cartItems.variantId, quantity: cartItems.quantity })
    .from(cartItems)
    .where(eq(cartItems.cartId, cartId))
    .orderBy(cartItems.addedAt);
}

/** Makes changes to several lines, and a buyer's checkouts, take turns. */
export async function lockCart(tx: Transaction, cartId: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${cartId}, 0))`);
}

/** Always in id order, so that two transactions never wait for each other. */
async function lockLines(tx: Transaction, cartId: string): Promise<Map<string, number>> {
  const lines = await tx
    .select()
    .from(cartItems)
    .where(eq(cartItems.cartId, cartId))
    .orderBy(cartItems.variantId)
    .for('update');
  return new Map(lines.map((line) => [line.variantId, line.quantity]));
}

/** Lowers lines, and removes those of which nothing is left. */
export async function takeFromCart(
  tx: Transaction,
  cartId: string,
  items: CartItem[],
): Promise<void> {
  const quantities = await lockLines(tx, cartId);
  for (const { product, quantity } of items) {
    const current = quantities.get(product);
    if (!current) continue;
    const line = and(eq(cartItems.cartId, cartId), eq(cartItems.variantId, product));
    const left = current - quantity;
    if (left < 1) await tx.delete(cartItems).where(line);
    else await tx.update(cartItems).set({ quantity: left, changedAt: new Date() }).where(line);
  }
}

/** Works for a product that has left the shop too, so that nobody is stuck with one. */
export async function reduceCart(deps: Deps, cartId: string, item: CartItem): Promise<CartItem[]> {
  const product = (await readStorefront(deps)).byId.get(item.product);
  const firstVariant = product?.id === item.product ? product.variants[0] : undefined;
  return inTransaction(deps.db, async (tx) => {
    await takeFromCart(tx, cartId, [{ ...item, product: firstVariant?.id ?? item.product }]);
    return readCart(tx, cartId);
  });
}

export async function replaceCart(
  { db }: Deps,
  cartId: string,
  items: CartItem[],
): Promise<CartItem[]> {
  const lines = items.length > 0 ? await loadLines(db, items) : [];
  assertAllowed(lines, await readOwnHolds(db, cartId));
  return inTransaction(db, async (tx) => {
    await lockCart(tx, cartId);
    await lockLines(tx, cartId);
    await tx.delete(cartItems).where(eq(cartItems.cartId, cartId));
    for (const { variant, quantity } of lines) {
      await tx
        .insert(cartItems)
        .values({ cartId, variantId: variant.id, quantity })
        .onConflictDoUpdate({ target: [cartItems.cartId, cartItems.variantId], set: { quantity } });
    }
    return readCart(tx, cartId);
  });
}

const IDLE_DAYS = 30;

export async function deleteIdleCarts(db: Queryable): Promise<void> {
  const idle = db
    .select({ cartId: cartItems.cartId })
    .from(cartItems)
    .groupBy(cartItems.cartId)
    .having(sql`max(${cartItems.changedAt}) < now() - make_interval(days => ${IDLE_DAYS})`);
  await db.delete(cartItems).where(inArray(cartItems.cartId, idle));
}

export const sweepCartsJob: Job = {
  name: 'sweep_carts',
  cron: '7 * * * *',
  maxAttempts: 1,
  run: ({ db }) => deleteIdleCarts(db),
};
