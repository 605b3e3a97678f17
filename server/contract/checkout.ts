import * as z from 'zod';
import { address } from './address.ts';
import { cartId, cartItems, someCartItems } from './cart.ts';
import { body, cents, isoTime, quantity, uuid, wholeNumber } from './fields.ts';

export const shippingRequest = body({
  addressTo: address,
  itemId: uuid('itemId').optional(),
  quantity: quantity.default(1),
  items: someCartItems.optional(),
}).transform(({ addressTo, itemId, quantity, items }, context) => {
  if (items) return { addressTo, items };
  if (itemId) return { addressTo, items: [{ product: itemId, quantity }] };
  context.addIssue({ code: 'custom', path: ['itemId'], message: 'Send itemId or items' });
  return z.NEVER;
});

export const shippingReply = z.discriminatedUnion('isValid', [
  z.object({ isValid: z.literal(true), shippingCost: cents, serviceName: z.string() }),
  z.object({
    isValid: z.literal(false),
    shippingCost: z.null(),
    serviceName: z.null(),
    error: z.string(),
  }),
]);
export type ShippingReply = z.infer<typeof shippingReply>;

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

export const cartCheckoutReply = z.object({
  paymentLink: z.object({ url: z.string(), longUrl: z.string() }),
  orderToken: z.string(),
});
export type CartCheckoutReply = z.infer<typeof cartCheckoutReply>;

const pendingCheckout = z
  .object({
    orderToken: z.string(),
    paymentLink: z.string().nullable().describe('Null until the link could be made'),
    expiresAt: isoTime,
    items: cartItems,
  })
  .describe('What it holds counts as available to its buyer');
export type PendingCheckout = z.infer<typeof pendingCheckout>;

export const pendingCheckoutReply = z.object({ checkout: pendingCheckout.nullable() });
