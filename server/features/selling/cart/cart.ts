import { and, eq, inArray, sql } from 'drizzle-orm';
import { inTransaction, type Queryable, type Transaction } from '../../../../db/connection.ts';
import { cartItems } from '../../../../db/schema/selling.ts';
import type { CartItem } from '../../../contract/cart.ts';
import { MAX_CART_LINES } from '../../../contract/limits.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { scheduledJob } from '../../../platform/jobs.ts';
import {
  assertAllowed,
  type Line,
  loadLines,
  mostAllowed,
  readStorefront,
  toLine,
  tooMany,
} from '../../catalog/index.ts';
import { readOwnHolds } from '../../stock/index.ts';

export async function readCart(db: Queryable, cartId: string): Promise<CartItem[]> {
  return db
    .select({ product: cartItems.variantId, quantity: cartItems.quantity })
    .from(cartItems)
    .where(eq(cartItems.cartId, cartId))
    .orderBy(cartItems.addedAt);
}

/** One at a time for each cart: replacing its lines, or checking out. */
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

export const sweepCartsJob = scheduledJob('sweep_carts', '7 * * * *', ({ db }) =>
  deleteIdleCarts(db),
);

// One guarded statement, so parallel adds neither get lost nor pass the limit together.
// It gives the whole cart, or no rows when the guard refused.
const ADD_LINE = `
  with others as (
    select variant_id, quantity, added_at from cart_items where cart_id = $1 and variant_id <> $2
  ), added as (
    insert into cart_items (cart_id, variant_id, quantity)
    select $1, $2, $3::int where $3::int <= $4::int and (select count(*) from others) < ${MAX_CART_LINES}
    on conflict (cart_id, variant_id) do update
      set quantity = cart_items.quantity + excluded.quantity, changed_at = now()
      where cart_items.quantity + excluded.quantity <= $4::int
    returning variant_id, quantity, added_at
  )
  select variant_id as product, quantity
  from (table others union all table added) as lines
  where exists (table added)
  order by added_at`;

async function tryAdd(
  { db }: Deps,
  cartId: string,
  line: Line,
  ownHold = 0,
): Promise<CartItem[] | null> {
  const values = [cartId, line.variant.id, line.quantity, mostAllowed(line, ownHold)];
  const { rows } = await db.$client.query<CartItem>({ name: 'add_line', text: ADD_LINE, values });
  return rows.length > 0 ? rows : null;
}

export async function addToCart(deps: Deps, cartId: string, item: CartItem): Promise<CartItem[]> {
  const line = toLine((await readStorefront(deps)).byId.get(item.product), item);
  const added = await tryAdd(deps, cartId, line);
  if (added) return added;

  // The missing units may be in the buyer's own hold. That is rare, so it is checked second.
  const ownHold = (await readOwnHolds(deps.db, cartId)).get(line.variant.id);
  const addedWithHold = ownHold ? await tryAdd(deps, cartId, line, ownHold) : null;
  if (addedWithHold) return addedWithHold;

  const cart = await readCart(deps.db, cartId);
  const inCart = cart.find(({ product }) => product === line.variant.id)?.quantity ?? 0;
  if (inCart === 0 && cart.length >= MAX_CART_LINES) {
    throw new ShopError('OVER_LIMIT', `A cart holds at most ${MAX_CART_LINES} different products`);
  }
  throw tooMany({ ...line, quantity: inCart + line.quantity }, ownHold);
}
