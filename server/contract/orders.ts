import * as z from 'zod';
import { LINE_KINDS } from '../rules/line-kinds.ts';
import { idsOf } from '../rules/lists.ts';
import { anyAddress, byCountry, usAddress } from './address.ts';
import { appliedDeal } from './deals.ts';
import {
  body,
  cents,
  digits,
  idParams,
  isoTime,
  quantity,
  requiredText,
  uuid,
  wholeNumber,
} from './fields.ts';
import { MAX_PARCELS } from './limits.ts';

export const ORDER_STATUSES = ['pending', 'paid', 'shipped', 'refunded', 'cancelled'] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];
export const orderMode = z
  .enum(['demo', 'sandbox', 'production'])
  .describe('Only production moves real money');
export type OrderMode = z.infer<typeof orderMode>;
export type OrderOrigin = OrderReply['origin'];
export const ORDER_FLAGS = [
  'oversold',
  'address_changed',
  'amount_differs',
  'refund_failed',
  'quote_differs',
  'state_differs',
  'disputed',
  'restock_unsure',
  'ships_alone',
  'run_short',
  'repeat_buyer',
  'postage_short',
  'shipped_in_square',
  'stale_quote',
] as const;
export type OrderFlag = (typeof ORDER_FLAGS)[number];
export const refundStatus = z
  .enum(['requested', 'pending', 'completed', 'failed'])
  .describe('Requested means that Square is not yet known to have it');
export type RefundStatus = z.infer<typeof refundStatus>;

export const refundSource = z
  .enum(['shop', 'dashboard', 'recorded', 'chargeback'])
  .describe(
    "Sent from here, made in Square's dashboard, paid back another way and only recorded, or the record of a lost chargeback",
  );
export type RefundSource = z.infer<typeof refundSource>;

export const totals = z.object({
  subtotal: cents.describe('In cents, after discounts'),
  shipping: cents,
  tax: cents,
  total: cents,
});
export type Totals = z.infer<typeof totals>;

export const orderItem = z.object({
  product: z.guid().describe("The variant's id, or the line's own if it is of no product"),
  kind: z.enum(LINE_KINDS),
  name: z.string(),
  variantName: z.string().describe('Empty when the product had only one variant'),
  imageUrl: z.string().nullable(),
  unitPrice: cents,
  quantity: z.int(),
  discount: cents.describe('In cents, for the whole line'),
});
export type OrderItem = z.infer<typeof orderItem>;

export const trackingStatus = z.enum([
  'pre_transit',
  'transit',
  'delivered',
  'returned',
  'failure',
]);
export type TrackingStatus = z.infer<typeof trackingStatus>;

export const shipment = z
  .object({
    id: z.guid(),
    trackingNumber: z.string().nullable(),
    carrier: z.string().nullable().describe('Null unless the number shows it'),
    trackingUrl: z.string().nullable(),
    progress: z
      .object({ status: trackingStatus, text: z.string() })
      .nullable()
      .describe('Of a parcel whose label was bought here'),
    shippedAt: isoTime,
    items: z.array(orderItem.pick({ product: true, quantity: true })),
  })
  .meta({ id: 'Shipment' });
export type Shipment = z.infer<typeof shipment>;

export const shipped = z.object({
  shipments: z.array(shipment).describe('Oldest first'),
  shippedAt: isoTime.nullable().describe('Of the latest shipment'),
  trackingNumber: z.string().nullable().describe('Of the latest shipment'),
});
export type Shipped = z.infer<typeof shipped>;

export const orderReply = totals
  .extend({
    number: z.int(),
    status: z.enum(ORDER_STATUSES),
    mode: orderMode,
    origin: z.enum(['cart', 'purchase']),
    items: z.array(orderItem),
    shippingService: z.string(),
    createdAt: isoTime.describe('When its checkout began'),
    paidAt: isoTime.nullable().describe('Once it is paid, this is its date everywhere'),
    ...shipped.shape,
    discount: cents,
    tip: cents.describe('In cents. It is part of the subtotal, and not among the items'),
    needsParcel: z.boolean().describe('If false, it has nothing to ship, and stays `paid`'),
    deals: z.array(appliedDeal),
    preOrder: z
      .object({ shipsBy: z.iso.date().nullable() })
      .nullable()
      .describe('While it waits for a run to arrive'),
    awaitsRefund: z
      .boolean()
      .describe('A pre-order in it is cancelled, and its refund has not begun'),
    byLetter: z.boolean(),
    shipTo: z
      .object({
        city: z.string(),
        state: z.string(),
        country: z.string(),
        place: z.string().describe('In words'),
      })
      .nullable(),
    refunds: z
      .array(z.object({ amount: cents, pending: z.boolean(), createdAt: isoTime }))
      .describe('Those that Square has accepted'),
    canChange: z.boolean().describe('Its buyer can still correct its address, and add to it'),
    addsTo: z.int().nullable().describe('The number of the order that it was added to'),
    additions: z
      .array(
        z.object({
          number: z.int(),
          items: z.array(orderItem.pick({ name: true, variantName: true, quantity: true })),
        }),
      )
      .describe('The paid orders that were added to it, less what was refunded'),
    shipsWith: z
      .array(z.int())
      .describe("Its buyer's other orders, and additions, in the same parcel"),
    paymentLink: z.string().nullable().describe('Null unless the order is pending'),
    expiresAt: isoTime.nullable().describe('Null unless the order is pending'),
  })
  .meta({ id: 'OrderReply' });
export type OrderReply = z.infer<typeof orderReply>;

export const orderNumber = wholeNumber('An order number', 1, 999_999_999);
export const TOO_MANY_ORDERS = `Pick at most ${MAX_PARCELS} orders at once`;

const numberInUrl = digits('That is not an order number');

export const numberParams = z.object({ number: numberInUrl });
export const numberAndIdParams = numberParams.extend(idParams.shape);

export const numbersInUrl = z
  .string('numbers must be order numbers with commas between')
  .transform((numbers) => numbers.split(','))
  .pipe(z.array(numberInUrl.pipe(orderNumber)).max(MAX_PARCELS, TOO_MANY_ORDERS));

export const email = requiredText('Email', 254).pipe(z.email('That is not an email address'));

export const demoPayRequest = body({
  name: requiredText('Name', 255).default('Demo Adventurer'),
  email: email.optional(),
});

export const claimRequest = body({
  name: requiredText('Name', 255),
  email,
  shippingAddress: usAddress.optional().describe('Needed if the checkout had none'),
});
export type ClaimRequest = z.infer<typeof claimRequest>;

export const lookupRequest = body({ email });

const proof = { email: email.describe('The one that the order was paid with') };
const [usChange, anyChange] = [usAddress.extend(proof), anyAddress.extend(proof)];

export const addressChange = byCountry(anyChange, (country) =>
  country === 'US' ? usChange : anyChange,
);
export type AddressChange = z.infer<typeof addressChange>;

export const stateQuery = usAddress.pick({ state: true, zip: true });

export function namesEachOnce(lines: { id: string }[]): boolean {
  return new Set(idsOf(lines)).size === lines.length;
}

export const chosenLine = z.object({ id: uuid('A line id'), quantity });

export const chosenLines = z
  .array(chosenLine, 'lines must be a list')
  .refine(namesEachOnce, 'Name each line once');
export type ChosenLines = z.infer<typeof chosenLines>;
