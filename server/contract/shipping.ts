import * as z from 'zod';
import { address } from './address.ts';
import { someCartItems } from './cart.ts';
import { body, cents, quantity, uuid } from './fields.ts';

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
