import * as z from 'zod';
import { address, storedAddress } from './address.ts';
import { appliedDeal } from './deals.ts';
import { orderDownloads } from './downloads.ts';
import {
  body,
  cents,
  flag,
  isoTime,
  nextCursor,
  numberCursor,
  requiredText,
  text,
} from './fields.ts';
import { boughtLabel } from './labels.ts';
import { mailFate } from './mail.ts';
import {
  email,
  numberParams,
  ORDER_FLAGS,
  ORDER_STATUSES,
  orderItem,
  orderReply,
  shipment,
  shipped,
  totals,
} from './orders.ts';
import { obstacle, seen, waitingParcel } from './parcels.ts';
import { adminRefund } from './refunds.ts';

const MAX_PRIVATE_NOTE = 2000;

export const flagParams = numberParams.extend({
  flag: z.enum(ORDER_FLAGS, 'There is no such flag'),
});

export const ordersQuery = z.object({
  status: z.enum(ORDER_STATUSES, `status must be one of ${ORDER_STATUSES.join(', ')}`).optional(),
  flagged: z.stringbool('flagged must be 1 or 0').optional(),
  held: z
    .stringbool('held must be 1 or 0')
    .optional()
    .describe('By her, a chargeback or a failed refund'),
  search: text('Search', 300).optional(),
  cursor: numberCursor,
});
export type OrdersQuery = z.infer<typeof ordersQuery>;

/** A field that is left out stays as it is. */
export const orderChange = body({
  buyerName: requiredText('Name', 255),
  buyerEmail: email,
  shipTo: address,
  privateNote: text('Note', MAX_PRIVATE_NOTE),
  onHold: flag('onHold'),
  acceptsPostage: flag('acceptsPostage').describe(
    'Move it even to a zone that its postage does not cover',
  ),
  seen,
}).partial();
export type OrderChange = z.infer<typeof orderChange>;

const orderListing = orderReply
  .pick({ number: true, status: true, mode: true, total: true, createdAt: true, paidAt: true })
  .extend({
    flags: z.array(z.enum(ORDER_FLAGS)),
    buyerName: z.string().nullable(),
    buyerEmail: z.string().nullable(),
    byLetter: z.boolean(),
    refunded: cents,
    obstacle: obstacle.nullable(),
    waitsToShip: z.boolean().describe('It has no obstacle'),
    awaitsRun: z.boolean().describe('Its parcel waits for a pre-order to arrive'),
    refunding: z.boolean().describe('A refund has neither completed nor failed yet'),
  });
export type OrderListing = z.infer<typeof orderListing>;

export const orderList = z.object({ orders: z.array(orderListing), cursor: nextCursor });
export type OrderList = z.infer<typeof orderList>;

const adminLine = orderItem.extend({
  id: z.guid(),
  refunded: z.int().describe('How many are in refunds that have not failed'),
  left: z.int().describe('How many are still to be shipped'),
  awaited: z.int().describe('How many of those have not arrived from a pre-order run'),
  shipped: z.int().describe('How many have left, and are not refunded'),
  tax: cents.describe('In cents, for the whole line'),
  taxed: z.boolean(),
  ounces: z.number().describe('Of one unit'),
});
export type AdminLine = z.infer<typeof adminLine>;

export const packingOrder = orderListing
  .pick({
    number: true,
    mode: true,
    buyerName: true,
    byLetter: true,
    createdAt: true,
    paidAt: true,
  })
  .extend({
    shipTo: storedAddress.nullable(),
    shippingService: z.string(),
    packageType: z.string(),
    weight: z.number().describe('Of what is left to ship, in ounces, packaging included'),
    otherNumbers: z
      .array(z.int())
      .describe('The orders that share its parcel, whose lines are here too'),
    buyerNote: z.string(),
    privateNote: z.string(),
    isPacking: z.boolean(),
    isLabelled: z.boolean().describe('It has been in a label file'),
    flags: z.array(z.enum(ORDER_FLAGS)),
    lines: z.array(adminLine),
    parcel: waitingParcel.nullable().describe('The one that it waits in'),
  });
export type PackingOrder = z.infer<typeof packingOrder>;

const adminShipment = shipment.extend({
  contents: z
    .array(
      adminLine
        .pick({ id: true, name: true, variantName: true, imageUrl: true, quantity: true })
        .extend({ number: z.int() }),
    )
    .describe('All that the parcel held, each line with the number of its order'),
  undo: z.object({
    numbers: z.array(z.int()).describe('The orders that undoing it would put back on the lists'),
    refusal: z.string().nullable().describe('Why it cannot be undone'),
  }),
});
export type AdminShipment = z.infer<typeof adminShipment>;

export const adminOrder = z
  .object({
    ...orderListing.shape,
    ...packingOrder.shape,
    ...totals.shape,
    ...shipped.shape,
    shipments: z.array(adminShipment).describe('Oldest first'),
    discount: cents,
    deals: z.array(appliedDeal),
    tip: cents.describe('In cents. It is part of the subtotal, and one of the lines'),
    needsParcel: orderReply.shape.needsParcel,
    quotedShipping: cents.nullable(),
    quotedTax: cents.nullable().describe('Null when it was left to Square'),
    refundsBlocked: z.boolean().describe('Square takes no more refunds of its payment'),
    wasDisputed: z.boolean().describe('It has had a chargeback, even if that flag is dismissed'),
    token: z.string().describe("Of the buyer's page"),
    quotedAddress: storedAddress.nullable(),
    weight: z.number().describe('In ounces: of what is left to ship, or else of all of it'),
    otherNumbers: z.array(z.int()).describe('The orders that share its parcel'),
    onHold: z.boolean(),
    addsTo: z.int().nullable(),
    replaces: z.int().nullable().describe('The order whose lost parcel it stands in for'),
    commission: z.int().nullable().describe('The number of the commission that it pays for'),
    combinable: z
      .array(z.int())
      .describe('Other waiting orders with the same email, name and address'),
    mails: z
      .array(z.object({ key: z.string(), label: z.string() }))
      .describe('What can be sent again'),
    outbox: z.array(mailFate).describe('Each mail to its buyer, and what became of it'),
    labels: z.array(boughtLabel).describe('Those bought through Shippo, for any of its parcels'),
    downloads: orderDownloads.nullable().describe('Null if it has no files'),
    refunds: z.array(adminRefund),
    history: z.array(z.object({ type: z.string(), note: z.string(), at: isoTime })),
  })
  .meta({ id: 'AdminOrder' });
export type AdminOrder = z.infer<typeof adminOrder>;
