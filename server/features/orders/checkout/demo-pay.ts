import { and, eq, ne } from 'drizzle-orm';
import { Router } from 'express';
import type { Queryable } from '../../../../db/connection.ts';
import { products } from '../../../../db/schema/catalog.ts';
import { orderLines } from '../../../../db/schema/orders.ts';
import { variants } from '../../../../db/schema/stock.ts';
import { demoPayRequest, orderParams } from '../../../contract/orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse, ShopError } from '../../../platform/errors.ts';
import { limitRate } from '../../../platform/rate-limit.ts';
import { isOwner, withSession } from '../../auth/index.ts';
import { trySyncOrder } from '../payment/sync-order.ts';
import { presentOrder } from '../present.ts';
import { findOrderByToken } from '../queries.ts';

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
export function demoPayRoutes(deps: Deps): Router {
  return Router().post(
    '/api/demo/orders/:token/pay',
    limitRate(deps, 'checkout'),
    withSession(deps),
    async (req, res) => {
      const { token } = parse(orderParams, req.params);
      const { name, email } = parse(demoPayRequest, req.body ?? {});
      const unpaid = await findOrderByToken(deps.db, token);
      if (!isOwner(req) && (await holdsRealGoods(deps.db, unpaid.id))) {
        throw new ShopError(
          'FORBIDDEN',
          'This shop takes no real payments yet, and play money buys only the demo products.',
        );
      }
      await deps.payments.payLink?.(unpaid.id, { name, email });
      const order = await trySyncOrder(deps, unpaid);
      if (!order.paidAt) {
        throw new ShopError('CONFLICT', 'This payment link has expired. Please check out again.');
      }
      res.json(await presentOrder(deps.db, order));
    },
  );
}
