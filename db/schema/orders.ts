import { type SQL, sql } from 'drizzle-orm';
import {
  boolean,
  check,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Address } from '../../server/contract/address.ts';
import { PACKAGE_TYPES } from '../../server/contract/limits.ts';
import type {
  OrderFlag,
  OrderMode,
  OrderOrigin,
  OrderStatus,
} from '../../server/contract/orders.ts';
import { instant } from '../columns.ts';
import { variants } from './stock.ts';

/** The words that an order is found by. A query must use this very expression to get its index. */
export const ORDER_WORDS: SQL = sql`to_tsvector('simple', regexp_replace(
  number::text || ' ' || coalesce(buyer_name, '') || ' ' || coalesce(buyer_email, '') || ' ' ||
  coalesce(ship_to ->> 'zip', '') || ' ' || coalesce(tracking_number, ''), '[[:punct:]]', ' ', 'g'))`;

export const orders = pgTable(
  'orders',
  {
    id: uuid().primaryKey().defaultRandom(),
    number: integer().generatedByDefaultAsIdentity({ startWith: 1001 }).unique(),
    /** The secret in the buyer's links. */
    token: text().notNull().unique(),
    status: text().$type<OrderStatus>().notNull().default('pending'),
    mode: text().$type<OrderMode>().notNull(),
    origin: text().$type<OrderOrigin>().notNull(),
    flags: text().array().$type<OrderFlag[]>().notNull().default([]),
    /** Flags that the owner has dealt with, which a sync must not raise again. */
    dismissedFlags: text().array().$type<OrderFlag[]>().notNull().default([]),
    /** Who the buyer is, for retries and for replacing their own pending order. */
    cartId: uuid(),
    /** A digest of the buyer's network address, kept only while the order is pending. */
    visitor: text(),
    /** Equal for two checkouts that ask for the same thing. */
    fingerprint: text().notNull(),

    /** In cents. */
    subtotal: integer().notNull(),
    shipping: integer().notNull(),
    tax: integer().notNull(),
    total: integer().notNull(),
    /** The sum of its completed refunds. */
    refunded: integer().notNull().default(0),

    /** The owner's rate in percent. Null leaves the tax to Square's catalogue. */
    taxRate: doublePrecision(),

    shippingService: text().notNull(),
    /** Goes as a stamped letter, with no label and no tracking. */
    byLetter: boolean().notNull().default(false),
    packageType: text({ enum: PACKAGE_TYPES }).notNull(),
    /** In ounces, packaging included. */
    weight: doublePrecision().notNull(),
    quotedAddress: jsonb().$type<Address>(),
    shipTo: jsonb().$type<Address>(),
    buyerName: text(),
    buyerEmail: text(),
    trackingNumber: text(),

    linkId: text(),
    linkUrl: text(),
    linkLongUrl: text(),
    providerOrderId: text().unique(),
    paymentId: text().unique(),

    createdAt: instant().notNull().defaultNow(),
    expiresAt: instant().notNull(),
    paidAt: instant(),
    shippedAt: instant(),
    /** When the sweep next asks how it stands; null once nothing more is awaited. */
    checkAt: instant(),
    /** When a visit to its page last made the shop ask. */
    peekedAt: instant(),
  },
  (table) => [
    uniqueIndex('orders_one_pending_per_cart')
      .on(table.cartId)
      .where(sql`${table.status} = 'pending'`),
    index()
      .on(table.visitor)
      .where(sql`${table.visitor} is not null`),
    index()
      .on(table.checkAt)
      .where(sql`${table.checkAt} is not null`),
    index().on(table.status, table.number),
    index('orders_flagged')
      .on(table.number)
      .where(sql`${table.flags} <> '{}'`),
    index().on(table.paidAt),
    index('orders_words').using('gin', ORDER_WORDS),
    check(
      'orders_total',
      sql`${table.total} = ${table.subtotal} + ${table.shipping} + ${table.tax}`,
    ),
  ],
);

/** Frozen at checkout. The lines of a pending order are its hold on stock. */
export const orderLines = pgTable(
  'order_lines',
  {
    id: uuid().primaryKey().defaultRandom(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    position: integer().notNull(),
    variantId: uuid()
      .notNull()
      .references(() => variants.id),
    /** Square's id for the variant, when it is one of Square's. */
    variationId: text(),
    name: text().notNull(),
    variantName: text().notNull(),
    imageUrl: text(),
    /** In cents. */
    unitPrice: integer().notNull(),
    quantity: integer().notNull(),
    /** Paid for, but Square's count may not include it yet. */
    uncounted: boolean().notNull().default(false),
  },
  (table) => [
    uniqueIndex().on(table.orderId, table.variantId),
    index('order_lines_uncounted')
      .on(table.variantId)
      .where(sql`${table.uncounted}`),
    check('order_lines_quantity', sql`${table.quantity} > 0`),
  ],
);

export const orderHistory = pgTable(
  'order_history',
  {
    id: integer().primaryKey().generatedByDefaultAsIdentity(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    status: text().$type<OrderStatus>().notNull(),
    note: text().notNull(),
    at: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.orderId)],
);

/** Events already taken in, so that a repeated delivery has no second effect. */
export const webhookEvents = pgTable('webhook_events', {
  id: text().primaryKey(),
  type: text().notNull(),
  receivedAt: instant().notNull().defaultNow(),
});

export type OrderRow = typeof orders.$inferSelect;
export type OrderLineRow = typeof orderLines.$inferSelect;
