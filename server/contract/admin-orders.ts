import * as z from 'zod';
import type { Totals } from '../rules/money.ts';
import type { RefundableLine, RefundAmounts } from '../rules/refund-amounts.ts';
import type { Address } from './address.ts';
import { body, quantity, text, uuid } from './fields.ts';
import { PACKAGE_TYPES, type PackageType } from './limits.ts';
import {
  ORDER_FLAGS,
  ORDER_STATUSES,
  type OrderFlag,
  type OrderItem,
  type OrderMode,
  type OrderStatus,
  type RefundStatus,
} from './orders.ts';

export const MAX_PRINTED_ORDERS = 200;

function numberText(message: string): z.ZodType<number, string> {
  return z
    .string(message)
    .regex(/^\d{1,9}$/, message)
    .transform(Number);
}

const orderNumber = numberText('That is not an order number');

export const numberParams = z.object({ number: orderNumber });

export const flagParams = numberParams.extend({
  flag: z.enum(ORDER_FLAGS, 'There is no such flag'),
});

export const ordersQuery = z.object({
  status: z.enum(ORDER_STATUSES, `status must be one of ${ORDER_STATUSES.join(', ')}`).optional(),
  flagged: z.stringbool('flagged must be 1 or 0').optional(),
  search: text('Search', 300).optional(),
  cursor: numberText('That cursor is not valid').optional(),
});
export type OrdersQuery = z.infer<typeof ordersQuery>;

/** Without `numbers`, the orders that wait to be shipped. */
export const packingQuery = z.object({
  numbers: z
    .string('numbers must be order numbers with commas between')
    .transform((numbers) => numbers.split(','))
    .pipe(
      z
        .array(orderNumber)
        .max(MAX_PRINTED_ORDERS, `Print at most ${MAX_PRINTED_ORDERS} orders at once`),
    )
    .optional(),
});

export const shipRequest = body({
  trackingNumber: text('Tracking number', 100)
    // Labels print it in groups of four.
    .transform((typed) => typed.replace(/[\s-]/g, '').toUpperCase())
    .refine(
      (value) => /^([A-Z\d]{8,40})?$/.test(value),
      'A tracking number has 8 to 40 letters and digits',
    )
    .default(''),
});

export const refundRequest = body({
  /** Made by the browser, so that sending the same form again is the same refund. */
  id: uuid('id'),
  lines: z
    .array(z.object({ id: uuid('A line id'), quantity }), 'lines must be a list')
    .refine(
      (lines) => new Set(lines.map(({ id }) => id)).size === lines.length,
      'Name each line once',
    )
    .default([]),
  postage: z.boolean('postage must be true or false').default(false),
  restock: z.boolean('restock must be true or false').default(false),
  /** How many refunds the form showed. With more by now, it is out of date. */
  refundsSeen: z.int('refundsSeen must be the number of refunds that the order had').min(0),
  /** What the owner agreed to, in cents. It is only compared. */
  amount: z.int('amount must be a number of cents').optional(),
});
export type RefundRequest = z.infer<typeof refundRequest>;

export const pirateShipQuery = z.object({
  packageType: z.enum(PACKAGE_TYPES, `packageType must be one of ${PACKAGE_TYPES.join(', ')}`),
});

const day = z.iso
  .date('Pick a date')
  .refine((date) => /^2/.test(date), 'Pick a year from 2000 to 2999');

/** Both days count. */
export const taxQuery = z.object({ from: day, to: day }).refine(({ from, to }) => from <= to, {
  path: ['to'],
  error: 'The last day is before the first',
});
export type TaxQuery = z.infer<typeof taxQuery>;

export interface OrderListing {
  number: number;
  status: OrderStatus;
  mode: OrderMode;
  flags: OrderFlag[];
  buyerName: string | null;
  byLetter: boolean;
  /** In cents. */
  total: number;
  refunded: number;
  /** A refund has been asked for, and has neither completed nor failed. */
  refunding: boolean;
  createdAt: string;
}

export interface OrderList {
  orders: OrderListing[];
  cursor?: string;
}

export type AdminLine = OrderItem & RefundableLine;

export interface AdminRefund extends RefundAmounts {
  id: string;
  status: RefundStatus;
  external: boolean;
  lines: RefundRequest['lines'];
  restock: 'no' | 'waiting' | 'done';
  createdAt: string;
}

export interface PackingOrder {
  number: number;
  mode: OrderMode;
  buyerName: string | null;
  shipTo: Address | null;
  shippingService: string;
  byLetter: boolean;
  packageType: PackageType;
  createdAt: string;
  lines: AdminLine[];
}

export interface PackingList {
  orders: PackingOrder[];
  /** More orders wait than can be printed at once. */
  more: boolean;
}

export interface AdminOrder extends OrderListing, PackingOrder, Totals {
  /** Of the buyer's page. */
  token: string;
  buyerEmail: string | null;
  quotedAddress: Address | null;
  /** In ounces. */
  weight: number;
  trackingNumber: string | null;
  shippedAt: string | null;
  refunds: AdminRefund[];
  history: { note: string; at: string }[];
}

/** How many rows each Pirate Ship file would have. */
export type ParcelCounts = Record<PackageType, number>;
