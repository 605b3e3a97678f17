import { type RequestHandler, Router } from 'express';
import type * as z from 'zod';
import {
  addToCartRequest,
  type Cart,
  type CartItem,
  cartLineRequest,
  cartRequest,
  saveCartRequest,
} from '../../../contract/cart.ts';
import { MAX_QUANTITY } from '../../../contract/limits.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { limitRate } from '../../../platform/rate-limit.ts';
import { specRoute } from '../../../platform/spec-route.ts';
import { addToCart } from './add.ts';
import { readCart, reduceCart, replaceCart } from './cart.ts';
import { checkCartToken, issueCartToken } from './token.ts';

/** Every change answers with the whole cart. */
function changeCart<Input extends { cartId: string }>(
  schema: z.ZodType<Input>,
  change: (input: Input) => Promise<CartItem[]>,
): RequestHandler {
  return async (req, res) => {
    const input = parse(schema, req.body);
    res.json({ cartId: input.cartId, items: await change(input) } satisfies Cart);
  };
}

export function cartRoutes(deps: Deps): Router {
  const router = Router();
  const limit = limitRate(deps, 'cart');
  const reduceBy = (quantity: number): RequestHandler =>
    changeCart(cartLineRequest, ({ cartId, productId }) =>
      reduceCart(deps, cartId, { product: productId, quantity }),
    );

  specRoute(deps, router, '/auth/generateToken').post(limit, async (_req, res) => {
    res.json({ token: await issueCartToken(deps) });
  });

  specRoute(deps, router, '/addToCart').post(
    limit,
    async (req, _res, next) => {
      await checkCartToken(deps, req.get('authorization'));
      next();
    },
    changeCart(addToCartRequest, ({ cartId, productId, quantity }) =>
      addToCart(deps, cartId, { product: productId, quantity }),
    ),
  );

  specRoute(deps, router, '/reduceItemQuantity').post(limit, reduceBy(1));
  specRoute(deps, router, '/removeFromCart').post(limit, reduceBy(MAX_QUANTITY));

  specRoute(deps, router, '/saveCartToFirestore').post(
    limit,
    changeCart(saveCartRequest, ({ cartId, items }) => replaceCart(deps, cartId, items)),
  );

  specRoute(deps, router, '/deleteCartFromFirestore').delete(
    limit,
    changeCart(cartRequest, ({ cartId }) => replaceCart(deps, cartId, [])),
  );

  specRoute(deps, router, '/getCart').get(async (req, res) => {
    const { cartId } = parse(cartRequest, req.query);
    const cart: Cart = { cartId, items: await readCart(deps.db, cartId) };
    res.set('Cache-Control', 'no-store').json(cart);
  });

  return router;
}
