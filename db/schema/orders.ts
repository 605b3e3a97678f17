import { type SQL, sql } from 'drizzle-orm';
import {
  type AnyPgColumn,
  boolean,
  check,
  date,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Address } from '../../server/contract/address.ts';
import type { AppliedDeal } from '../../server/contract/deals.ts';
import type {
  OrderFlag,
  OrderMode,
  OrderOrigin,
  OrderStatus,
} from '../../server/contract/orders.ts';
import { instant } from '../columns.ts';
import { products } from './catalog.ts';
import { media } from './media.ts';
import { variants } from './stock.ts';

/** The words that an order is found by. A query must use this very expression to get its index. */
export const ORDER_WORDS: SQL = sql`to_tsvector('simple', regexp_replace(
  number::text || ' ' || coalesce(buyer_name, '') || ' ' || coalesce(buyer_email, '') || ' ' ||
  coalesce(ship_to ->> 'zip', '') || ' ' || coalesce(tracking_numbers, ''), '[[:punct:]]', ' ', 'g'))`;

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
    /** A digest of the buyer's network address, kept only for as long as a hold lasts. */
    visitor: text(),
    /** Outlasts a cart. Kept only with a product that is one per person. */
    browserId: uuid(),
    /** Equal for two checkouts that ask for the same thing. */
    fingerprint: text().notNull(),

    /** In cents, as they are charged. The subtotal is after the discount. */
    discount: integer().notNull().default(0),
    subtotal: integer().notNull(),
    shipping: integer().notNull(),
    tax: integer().notNull(),
    total: integer().notNull(),
    /** As they were at checkout. */
    deals: jsonb().$type<AppliedDeal[]>().notNull().default([]),
    /** The sum of its completed refunds. */
    refunded: integer().notNull().default(0),
    /** Square takes no more refunds of a payment once one has failed. */
    refundsBlocked: boolean().notNull().default(false),
    /** What checkout showed. The tax is null when it was left to Square. */
    quotedShipping: integer(),
    quotedTax: integer(),
    /** Its lines' tax was shared out by price, and Square has yet to be asked for its figures. */
    taxGuessed: boolean().notNull().default(false),

    /** The owner's rate in percent. Null leaves the tax to Square's catalogue. */
    taxRate: doublePrecision(),

    shippingService: text().notNull(),
    /** Goes as a stamped letter, with no label and no tracking. */
    byLetter: boolean().notNull().default(false),
    packageType: text().notNull(),
    /** In ounces, packaging included. */
    weight: doublePrecision().notNull(),
    quotedAddress: jsonb().$type<Address>(),
    shipTo: jsonb().$type<Address>(),
    buyerName: text(),
    buyerEmail: text(),
    buyerNote: text().notNull().default(''),
    privateNote: text().notNull().default(''),
    /** The first order of the parcel that it shares, unless it is that order. */
    shipsWith: uuid().references((): AnyPgColumn => orders.id),
    /** The order whose link it was bought through. Its buyer may not be that order's. */
    addsTo: uuid().references((): AnyPgColumn => orders.id),
    /** The order whose lost parcel it stands in for. It is then no sale. */
    replaces: uuid().references((): AnyPgColumn => orders.id),
    onHold: boolean().notNull().default(false),
    /** From then on, its buyer can neither change its address nor add to it. */
    isPacking: boolean().notNull().default(false),
    /** What is left to ship has been in a label file. */
    isLabelled: boolean().notNull().default(false),
    /** A shipment was undone, which Square cannot follow, so its word on shipping no longer counts. */
    wasUnshipped: boolean().notNull().default(false),
    /** Those of its shipments, repeated here only for the search index. */
    trackingNumbers: text(),

    linkId: text(),
    linkUrl: text(),
    linkLongUrl: text(),
    /** The last try to make its link failed, and not because Square was busy. */
    linkFailed: boolean().notNull().default(false),
    providerOrderId: text().unique(),
    paymentId: text().unique(),

    createdAt: instant().notNull().defaultNow(),
    expiresAt: instant().notNull(),
    paidAt: instant(),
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
    index()
      .on(table.shipsWith)
      .where(sql`${table.shipsWith} is not null`),
    index()
      .on(table.addsTo)
      .where(sql`${table.addsTo} is not null`),
    index()
      .on(table.replaces)
      .where(sql`${table.replaces} is not null`),

    index('orders_with_deals')
      .using('gin', table.deals)
      .where(sql`${table.deals} <> '[]'`),
    index('orders_buyer_email').on(sql`lower(${table.buyerEmail})`),
    index('orders_words').using('gin', ORDER_WORDS),
    check(
      'orders_total',
      sql`${table.total} = ${table.subtotal} + ${table.shipping} + ${table.tax}`,
    ),
  ],
);

export const runs = pgTable(
  'runs',
  {
    id: uuid().primaryKey().defaultRandom(),
    productId: uuid()
      .notNull()
      .references(() => products.id),
    /** One that is `waiting` takes orders until `closesAt`. */
    status: text({ enum: ['waiting', 'arrived', 'cancelled'] })
      .notNull()
      .default('waiting'),
    closesAt: instant().notNull(),
    /** Null after a delay that named no new day. */
    shipsBy: date(),
    delayReason: text().notNull().default(''),
    goal: integer(),
    cap: integer(),
    /** She chose to have it made, though it missed its goal. */
    goesAhead: boolean().notNull().default(false),
    createdAt: instant().notNull().defaultNow(),
    endedAt: instant(),
  },
  (table) => [
    uniqueIndex('runs_one_per_product')
      .on(table.productId)
      .where(sql`${table.status} = 'waiting'`),
  ],
);

/** What the buyer of an order was last told about a run's delay, and what they answered. */
export const delayNotices = pgTable(
  'delay_notices',
  {
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    runId: uuid()
      .notNull()
      .references(() => runs.id),
    /** Not the order's own token, which gets shared: this one can cancel. */
    token: text().notNull().unique(),
    shipsBy: date(),
    /** Without an answer, the order is refunded once this day is over. Null when silence is consent. */
    answerBy: date(),
    answer: text({ enum: ['agreed', 'cancelled'] }),
  },
  (table) => [primaryKey({ columns: [table.orderId, table.runId] })],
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
    /** Keeps the picture in the store after the product has dropped it. */
    mediaId: uuid().references(() => media.id),
    /** In cents. The discount and the tax are for the whole line. */
    unitPrice: integer().notNull(),
    discount: integer().notNull().default(0),
    tax: integer().notNull().default(0),
    quantity: integer().notNull(),
    /** Of one unit. */
    ounces: doublePrecision().notNull().default(1),
    /** For a pre-order: its run, and the day that its buyer was promised. */
    runId: uuid().references(() => runs.id),
    shipsBy: date(),
    /** How many have not arrived from the run. A refund is of these first. */
    unarrived: integer().notNull().default(0),
    /** Paid for, but Square's count may not include it yet. */
    uncounted: boolean().notNull().default(false),
  },
  (table) => [
    uniqueIndex().on(table.orderId, table.variantId),
    index().on(table.mediaId),
    index().on(table.variantId),
    index()
      .on(table.runId)
      .where(sql`${table.runId} is not null`),
    index('order_lines_unarrived')
      .on(table.orderId)
      .where(sql`${table.unarrived} > 0`),
    index('order_lines_uncounted')
      .on(table.variantId)
      .where(sql`${table.uncounted}`),
    check('order_lines_quantity', sql`${table.quantity} > 0`),
  ],
);

export const shipments = pgTable(
  'shipments',
  {
    id: uuid().primaryKey().defaultRandom(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    trackingNumber: text(),
    /** The same for the shipments of several orders that went in one parcel. */
    parcelId: uuid().notNull().defaultRandom(),
    shippedAt: instant().notNull().defaultNow(),
  },
  (table) => [
    index().on(table.orderId),
    index().on(table.parcelId),
    index().on(table.trackingNumber),
  ],
);

export const shipmentLines = pgTable(
  'shipment_lines',
  {
    shipmentId: uuid()
      .notNull()
      .references(() => shipments.id),
    lineId: uuid()
      .notNull()
      .references(() => orderLines.id),
    quantity: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shipmentId, table.lineId] }),
    index().on(table.lineId),
    check('shipment_lines_quantity', sql`${table.quantity} > 0`),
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
export type ShipmentRow = typeof shipments.$inferSelect;
export type RunRow = typeof runs.$inferSelect;
export type DelayNoticeRow = typeof delayNotices.$inferSelect;
