import * as z from 'zod';
import type { Totals } from '../../../contract/orders.ts';
import type { SquareApi } from './client.ts';
import { cents, id, list, text } from './fields.ts';

export const squareAddress = z.object({
  firstName: text,
  lastName: text,
  addressLine1: text,
  addressLine2: text,
  locality: text,
  administrativeDistrictLevel1: text,
  postalCode: text,
  country: text,
});
export type SquareAddress = z.infer<typeof squareAddress>;

const recipient = z.object({
  displayName: text,
  emailAddress: text,
  address: squareAddress.nullish(),
});

const orderFields = z.object({
  id,
  state: z.enum(['DRAFT', 'OPEN', 'COMPLETED', 'CANCELED']),
  version: z.int().nullish(),
  totalMoney: cents,
  totalTaxMoney: cents.nullish(),
  totalServiceChargeMoney: cents.nullish(),
  taxes: list(z.object({ type: z.string().nullish(), appliedMoney: cents.nullish() })),
  tenders: list(z.object({ id, paymentId: id.nullish() })),
  fulfillments: list(
    z.object({
      uid: id.nullish(),
      type: z.string().nullish(),
      state: z.string().nullish(),
      shipmentDetails: z.object({ recipient: recipient.nullish() }).nullish(),
    }),
  ),
});

/** Square's tax total counts inclusive taxes too, which are already part of the prices. */
function totalsOf(order: z.infer<typeof orderFields>): Totals {
  const included = order.taxes
    .filter(({ type }) => type === 'INCLUSIVE')
    .reduce((sum, { appliedMoney }) => sum + (appliedMoney ?? 0), 0);
  const tax = (order.totalTaxMoney ?? 0) - included;
  const shipping = order.totalServiceChargeMoney ?? 0;
  const total = order.totalMoney;
  return { subtotal: total - shipping - tax, shipping, tax, total };
}

export const squareOrder = orderFields
  .transform((order) => ({ ...order, totals: totalsOf(order) }))
  .refine(({ totals }) => totals.subtotal >= 0 && totals.tax >= 0);
export type SquareOrder = z.infer<typeof squareOrder>;

export async function fetchOrder(api: SquareApi, orderId: string): Promise<SquareOrder> {
  const { order } = await api.call({
    name: 'read order',
    send: (sdk, options) => sdk.orders.get({ orderId }, options),
    reply: z.object({ order: squareOrder.refine((order) => order.id === orderId) }),
  });
  return order;
}
