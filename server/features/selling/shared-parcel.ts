// The postage of orders that go in one parcel.

import { and, eq, inArray, isNull, ne, or, sql } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { orderLines, type OrderRow, orders } from '../../../db/schema/orders.ts';
import { refunds } from '../../../db/schema/refunds.ts';
import { variants } from '../../../db/schema/stock.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { idsOf } from '../../rules/lists.ts';
import { sum } from '../../rules/pricing.ts';
import { type Line, loadProducts } from '../catalog/index.ts';
import { readSettings } from '../settings/index.ts';
import type { PackedLine } from './postage/packing.ts';
import { type Postage, pricePostage } from './postage/postage.ts';
import { refundedUnits } from './refunded-units.ts';

/** Whether its buyer can still correct its address, or add to it. */
export function isOpenToBuyer({ status, isPacking }: OrderRow): boolean {
  return status === 'paid' && !isPacking;
}

/** An order, and those that share its parcel and have not left, oldest first. */
export function readSharedParcel(db: Queryable, { id, shipsWith }: OrderRow): Promise<OrderRow[]> {
  const first = shipsWith ?? id;
  const isIn = and(
    or(eq(orders.id, first), eq(orders.shipsWith, first)),
    eq(orders.status, 'paid'),
  );
  return db
    .select()
    .from(orders)
    .where(or(eq(orders.id, id), isIn))
    .orderBy(orders.number);
}

/** What the orders hold, less what has been refunded. */
async function readKeptLines(
  db: Queryable,
  ids: string[],
): Promise<(PackedLine & { productId: string })[]> {
  const rows = await db
    .select({ line: orderLines, productId: variants.productId, refunded: refundedUnits(db) })
    .from(orderLines)
    .innerJoin(variants, eq(variants.id, orderLines.variantId))
    .where(inArray(orderLines.orderId, ids));
  const found = await loadProducts(
    db,
    inArray(
      products.id,
      rows.map(({ productId }) => productId),
    ),
  );
  return rows.flatMap(({ line, productId, refunded: gone }) => {
    const product = found.find(({ id }) => id === productId);
    const quantity = line.quantity - gone;
    const discount = Math.round((line.discount * quantity) / line.quantity);
    return product && quantity > 0
      ? { product, productId, unitPrice: line.unitPrice, quantity, discount }
      : [];
  });
}

/** What one order of all these things would cost to send, and the postage that each order still holds. */
export async function repriceParcel(
  deps: Deps,
  parcel: OrderRow[],
  more: PackedLine[] = [],
): Promise<{ postage: Postage; paid: number[] }> {
  const ids = idsOf(parcel);
  const lines = [...(await readKeptLines(deps.db, ids)), ...more];
  const returned = await deps.db
    .select()
    .from(refunds)
    .where(and(inArray(refunds.orderId, ids), ne(refunds.status, 'failed')));
  const postage = await pricePostage(
    deps,
    await readSettings(deps),
    lines,
    parcel[0]?.shipTo ?? undefined,
  );
  const isFree = parcel.some(({ deals }) => deals.some(({ kind }) => kind === 'shipping'));
  return {
    postage: isFree ? { ...postage, cost: 0 } : postage,
    paid: parcel.map(
      ({ id, shipping }) =>
        shipping -
        sum(returned.filter(({ orderId }) => orderId === id).map((refund) => refund.shipping)),
    ),
  };
}

/** Counts the unpaid additions of other browsers too, or a second tab would get round the limit. */
async function assertWithinLimits(
  db: Queryable,
  first: OrderRow,
  lines: Line[],
  cartId?: string,
): Promise<void> {
  const isOthers = or(isNull(orders.cartId), cartId ? ne(orders.cartId, cartId) : sql`true`);
  const counts = or(
    inArray(orders.status, ['paid', 'shipped']),
    and(eq(orders.status, 'pending'), isOthers),
  );
  const additions = await db
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.addsTo, first.id), isNull(orders.replaces), counts));
  const earlier = await readKeptLines(
    db,
    [first, ...additions].map(({ id }) => id),
  );
  for (const { product, variant } of lines) {
    const same = [
      ...earlier.filter(({ productId }) => productId === product.id),
      ...lines.filter((line) => line.product.id === product.id),
    ];
    if (sum(same.map(({ quantity }) => quantity)) <= product.maxPerPurchase) continue;
    const message = `The limit for ${product.name} is ${product.maxPerPurchase} per purchase, counting order #${first.number}`;
    throw new ShopError('OVER_LIMIT', message, { product: variant.id });
  }
}

/** A pre-order would hold back a parcel that may be somebody else's, unless that waits for the same run. */
async function assertSameRuns(db: Queryable, parcel: OrderRow[], lines: Line[]): Promise<void> {
  const isInParcel = inArray(orderLines.orderId, idsOf(parcel));
  for (const {
    product: { run, name },
    variant,
  } of lines) {
    if (!run || (await db.$count(orderLines, and(isInParcel, eq(orderLines.runId, run.id)))) > 0) {
      continue;
    }
    throw new ShopError('CONFLICT', `${name} is a pre-order, so it needs an order of its own`, {
      product: variant.id,
    });
  }
}

/** Only what these lines add to a parcel's postage. */
export async function priceAddition(
  deps: Deps,
  parcel: OrderRow[],
  lines: Line[],
): Promise<Postage> {
  const { postage, paid } = await repriceParcel(deps, parcel, lines);
  return { ...postage, cost: Math.max(0, postage.cost - sum(paid)) };
}

/** The order that these lines are added to, and its parcel. Refuses what cannot be added. */
export async function findAddition(
  deps: Deps,
  token: string,
  lines: Line[],
  cartId?: string,
): Promise<{ addsTo: OrderRow; parcel: OrderRow[] }> {
  const { db } = deps;
  const [order] = await db.select().from(orders).where(eq(orders.token, token));
  if (order?.mode !== deps.payments.mode) {
    throw new ShopError('NOT_FOUND', 'There is no such order to add to');
  }
  if (!isOpenToBuyer(order) || !order.shipTo) {
    const why = order.paidAt ? 'is being packed, or has left' : 'is not paid';
    throw new ShopError('CONFLICT', `Order #${order.number} ${why}, so nothing can be added to it`);
  }
  const [addsTo = order] = order.addsTo
    ? await db.select().from(orders).where(eq(orders.id, order.addsTo))
    : [];
  await assertWithinLimits(db, addsTo, lines, cartId);
  const parcel = await readSharedParcel(db, order);
  await assertSameRuns(db, parcel, lines);
  return { addsTo, parcel };
}
