import { type Request, Router } from 'express';
import { cartRequest } from '../../../contract/cart.ts';
import {
  type CartCheckoutReply,
  cartCheckoutRequest,
  type PendingCheckoutReply,
  type PurchaseReply,
  purchaseRequest,
} from '../../../contract/checkout.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { limitRate, visitorKey } from '../../../platform/rate-limit.ts';
import { specRoute } from '../../../platform/spec-route.ts';
import { checkOut, readPendingCheckout } from './check-out.ts';

export function checkoutRoutes(deps: Deps): Router {
  const router = Router();
  const limit = limitRate(deps, 'checkout');
  const visitorOf = (req: Request): string | null =>
    deps.config.rateLimits ? visitorKey(req) : null;

  specRoute(deps, router, '/square/create-checkout').post(limit, async (req, res) => {
    const { itemId, quantity, ...buyer } = parse(purchaseRequest, req.body);
    const items = [{ product: itemId, quantity }];
    const { url, orderToken } = await checkOut(deps, {
      ...buyer,
      items,
      origin: 'purchase',
      visitor: visitorOf(req),
    });
    res.json({ paymentLink: url, orderToken } satisfies PurchaseReply);
  });

  specRoute(deps, router, '/squareCheckout').post(limit, async (req, res) => {
    const request = parse(cartCheckoutRequest, req.body);
    const { orderToken, ...paymentLink } = await checkOut(deps, {
      ...request,
      origin: 'cart',
      visitor: visitorOf(req),
    });
    res.json({ paymentLink, orderToken } satisfies CartCheckoutReply);
  });

  router.get('/api/checkout/pending', async (req, res) => {
    const { cartId } = parse(cartRequest, req.query);
    const reply: PendingCheckoutReply = { checkout: await readPendingCheckout(deps, cartId) };
    res.set('Cache-Control', 'no-store').json(reply);
  });

  return router;
}
