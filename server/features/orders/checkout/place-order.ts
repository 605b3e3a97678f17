import { randomBytes } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { orderHistory, orderLines, type OrderRow, orders } from '../../../../db/schema/orders.ts';
import { MAX_PENDING_ORDERS } from '../../../contract/limits.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { rateLimited } from '../../../platform/rate-limit.ts';
import { pick } from '../../../rules/pick.ts';
import { lockCart } from '../../selling/index.ts';
import { holdStock, lockVariants } from '../../stock/index.ts';
import { cancelClosedOrder } from '../payment/sync-order.ts';
import { findPendingOrder, lockOrder, readLines } from '../queries.ts';
import type { Draft } from './draft.ts';

/** Until it has a link, nobody can pay for an order, so it holds stock only for a retry. */
const UNLINKED_HOLD_SECONDS = 60;

async function insertOrder(deps: Deps, tx: Transaction, draft: Draft): Promise<OrderRow> {
  const { origin, visitor, cartId, fingerprint, postage, taxRate } = draft;
  const holdSeconds = Math.min(deps.config.holdMinutes * 60, UNLINKED_HOLD_SECONDS);
  const expiresAt = sql`now() + make_interval(secs => ${holdSeconds})`;
  const order = only(
    await tx
      .insert(orders)
      .values({
        origin,
        visitor,
        cartId,
        fingerprint,
        expiresAt,
        taxRate,
        ...pick(draft, ['discount', 'subtotal', 'shipping', 'tax', 'total']),
        quotedShipping: draft.shipping,
        quotedTax: draft.taxBy === 'square' ? null : draft.tax,
        token: randomBytes(18).toString('base64url'),
        mode: deps.payments.mode,
        shippingService: postage.serviceName,
        ...pick(postage, ['byLetter', 'packageType', 'weight']),
        quotedAddress: draft.address,
        checkAt: expiresAt,
      })
      .returning(),
  );
  const lines = draft.lines.map(({ product, variant, ...line }, position) => ({
    position,
    ...pick(line, ['unitPrice', 'quantity', 'discount', 'tax']),
    orderId: order.id,
    variantId: variant.id,
    variationId: variant.squareId,
    name: product.name,
    variantName: product.variants.length > 1 ? variant.name : '',
    imageUrl: product.pictures[0]?.url,
    mediaId: product.pictures[0]?.mediaId,
  }));
  await tx
    .insert(orderHistory)
    .values({ orderId: order.id, status: 'pending', note: 'Checked out' });
  await holdStock(tx, await tx.insert(orderLines).values(lines).returning());
  return order;
}

/**
 * So that one script cannot hold all the stock, or take it all in free orders. The buyer's own
 * unpaid order is about to be replaced.
 */
async function limitPendingOrders(tx: Transaction, { visitor, cartId }: Draft): Promise<void> {
  if (!visitor) return;
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${visitor}, 0))`);
  const pending = await tx.select().from(orders).where(eq(orders.visitor, visitor));
  const others = pending.filter((order) =>
    order.paidAt ? order.expiresAt > new Date() : !cartId || order.cartId !== cartId,
  );
  if (others.length < MAX_PENDING_ORDERS) return;
  const soonest = Math.min(...others.map((order) => order.expiresAt.getTime()));
  throw rateLimited(
    'Too many unpaid checkouts from your network. Finish one, or wait for it to expire.',
    soonest - Date.now(),
  );
}

/** Frees the old order's units in the same transaction, so that nobody else gets between. */
async function replacePendingOrder(tx: Transaction, draft: Draft, closed: OrderRow): Promise<void> {
  await lockOrder(tx, closed.id);
  const oldIds = (await readLines(tx, closed.id)).map((line) => line.variantId);
  await lockVariants(tx, [...oldIds, ...draft.lines.map((line) => line.variant.id)]);
  await cancelClosedOrder(tx, closed, 'Replaced by a new checkout');
}

/**
 * Freezes the lines and holds the stock, in place of the buyer's `closed` order if there is one.
 * Null when another request of the same buyer got in first.
 */
export async function placeOrder(
  deps: Deps,
  draft: Draft,
  closed: OrderRow | null,
): Promise<OrderRow | null> {
  return transact(deps, async (tx) => {
    await limitPendingOrders(tx, draft);
    if (draft.cartId) {
      await lockCart(tx, draft.cartId);
      if (closed) await replacePendingOrder(tx, draft, closed);
      if (await findPendingOrder(tx, draft.cartId)) return null;
    }
    return insertOrder(deps, tx, draft);
  });
}
