import { and, eq, ne } from 'drizzle-orm';
import type { Queryable } from '../../../../db/connection.ts';
import { products } from '../../../../db/schema/catalog.ts';
import { orderLines } from '../../../../db/schema/orders.ts';
import { variants } from '../../../../db/schema/stock.ts';
import type { OrderReply } from '../../../contract/orders.ts';
import type { BaseCall, Call, Handlers } from '../../../platform/api/handlers.ts';
import { ShopError } from '../../../platform/errors.ts';
import { visitorKey } from '../../../platform/rate-limit.ts';
import { isOwner } from '../../auth/index.ts';
import { trySyncOrder } from '../payment/sync-order.ts';
import { presentOrder } from '../present.ts';
import { findOrderByToken } from '../queries.ts';
import { checkOut, readPendingCheckout } from './check-out.ts';

async function holdsRealGoods(db: Queryable, orderId: string): Promise<boolean> {
  const real = await db
    .select({ id: orderLines.id })
    .from(orderLines)
    .innerJoin(variants, eq(variants.id, orderLines.variantId))
    .innerJoin(products, eq(products.id, variants.productId))
    .where(and(eq(orderLines.orderId, orderId), ne(products.source, 'demo')));
  return real.length > 0;
}

/** What Square's pay page does. The order then learns of it as it would of a real payment. */
async function payInDemo(call: Call<'POST /demo/orders/:token/pay'>): Promise<OrderReply> {
  const { deps, req, params, body } = call;
  const unpaid = await findOrderByToken(deps.db, params.token);
  if (!isOwner(req) && (await holdsRealGoods(deps.db, unpaid.id))) {
    throw new ShopError(
      'FORBIDDEN',
      'This shop takes no real payments yet, and play money buys only the demo products.',
    );
  }
  await deps.payments.payLink?.(unpaid.id, body);
  const order = await trySyncOrder(deps, unpaid);
  if (!order.paidAt)
    throw new ShopError('CONFLICT', 'This payment link has expired. Please check out again.');
  return presentOrder(deps.db, order);
}

function visitorOf({ deps, req }: BaseCall): string | null {
  return deps.config.rateLimits ? visitorKey(req) : null;
}

export const checkoutHandlers = {
  'POST /square/create-checkout': async (call) => {
    const { itemId, quantity, ...buyer } = call.body;
    const items = [{ product: itemId, quantity }];
    const request = { ...buyer, items, origin: 'purchase', visitor: visitorOf(call) } as const;
    const { url, orderToken } = await checkOut(call.deps, request);
    return { paymentLink: url, orderToken };
  },
  'POST /squareCheckout': async (call) => {
    const request = { ...call.body, origin: 'cart', visitor: visitorOf(call) } as const;
    const { orderToken, ...paymentLink } = await checkOut(call.deps, request);
    return { paymentLink, orderToken };
  },
  'GET /checkout/pending': async ({ deps, query }) => ({
    checkout: await readPendingCheckout(deps, query.cartId),
  }),
  'POST /demo/orders/:token/pay': payInDemo,
} satisfies Partial<Handlers>;
