import * as z from 'zod';
import { address } from './address.ts';
import { cartId, cartItems, someCartItems } from './cart.ts';
import { body, isoTime, quantity, uuid, wholeNumber } from './fields.ts';

const COMPARED = "In cents. Only compared with the server's own figure";

const buyerFields = {
  cartId: cartId.optional(),
  shippingAddress: address.optional(),
  shippingCost: wholeNumber('shippingCost', 0, 10_000_000).optional().describe(COMPARED),
  subtotal: wholeNumber('subtotal', 0, Number.MAX_SAFE_INTEGER).optional().describe(COMPARED),
};

export const purchaseRequest = body({
  ...buyerFields,
  itemId: uuid('itemId'),
  quantity,
});

export const cartCheckoutRequest = body({ ...buyerFields, items: someCartItems });

export const purchaseReply = z.object({ paymentLink: z.string(), orderToken: z.string() });
export type PurchaseReply = z.infer<typeof purchaseReply>;

export const cartCheckoutReply = z.object({
  paymentLink: z.object({ url: z.string(), longUrl: z.string() }),
  orderToken: z.string(),
});
export type CartCheckoutReply = z.infer<typeof cartCheckoutReply>;

export const pendingCheckout = z
  .object({
    orderToken: z.string(),
    paymentLink: z.string().nullable().describe('Null until the link could be made'),
    expiresAt: isoTime,
    items: cartItems,
  })
  .describe('What it holds counts as available to its buyer');
export type PendingCheckout = z.infer<typeof pendingCheckout>;

export const pendingCheckoutReply = z.object({ checkout: pendingCheckout.nullable() });
export type PendingCheckoutReply = z.infer<typeof pendingCheckoutReply>;
