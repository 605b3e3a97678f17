import type { Cart, CartItem } from '../../contract/cart.ts';
import { MAX_QUANTITY } from '../../contract/limits.ts';
import type { ShippingReply } from '../../contract/checkout.ts';
import type { Call, Handlers } from '../../platform/api/handlers.ts';
import { ShopError } from '../../platform/errors.ts';
import { loadLines } from '../catalog/index.ts';
import { addToCart, readCart, reduceCart, replaceCart } from './cart/cart.ts';
import { issueCartToken } from './cart/token.ts';
import { quoteShipping } from './postage/quote.ts';

async function toCart({ cartId }: { cartId: string }, items: Promise<CartItem[]>): Promise<Cart> {
  return { cartId, items: await items };
}

function reduceBy(quantity: number): Handlers['POST /removeFromCart'] {
  return ({ deps, body }) =>
    toCart(body, reduceCart(deps, body.cartId, { product: body.productId, quantity }));
}

async function pricePostage({
  deps,
  body,
}: Call<'POST /calculateUSPSRate'>): Promise<ShippingReply> {
  try {
    const quote = await quoteShipping(deps, await loadLines(deps.db, body.items), body.addressTo);
    return { isValid: true, shippingCost: quote.cost, serviceName: quote.serviceName };
  } catch (error) {
    // Here an address that USPS does not know is the answer, not a failure.
    if (!(error instanceof ShopError && error.code === 'INVALID_ADDRESS')) throw error;
    return { isValid: false, shippingCost: null, serviceName: null, error: error.message };
  }
}

export const sellingHandlers = {
  'POST /auth/generateToken': async ({ deps }) => ({ token: await issueCartToken(deps) }),
  'POST /addToCart': ({ deps, body }) =>
    toCart(
      body,
      addToCart(deps, body.cartId, { product: body.productId, quantity: body.quantity }),
    ),
  'POST /reduceItemQuantity': reduceBy(1),
  'POST /removeFromCart': reduceBy(MAX_QUANTITY),
  'POST /saveCartToFirestore': ({ deps, body }) =>
    toCart(body, replaceCart(deps, body.cartId, body.items)),
  'DELETE /deleteCartFromFirestore': ({ deps, body }) =>
    toCart(body, replaceCart(deps, body.cartId, [])),
  'GET /getCart': ({ deps, query }) => toCart(query, readCart(deps.db, query.cartId)),
  'POST /shipping/calculateShippingRate': pricePostage,
  'POST /calculateUSPSRate': pricePostage,
} satisfies Partial<Handlers>;
