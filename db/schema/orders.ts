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
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { TaxPlace } from '../../server/contract/address.ts';
import type { AppliedDeal } from '../../server/contract/deals.ts';
import type { HistoryEntry } from '../../server/contract/history.ts';
import type {
  OrderFlag,
  OrderMode,
  OrderOrigin,
  OrderStatus,
} from '../../server/contract/orders.ts';
import type { LineKind } from '../../server/rules/line-kinds.ts';
import { instant } from '../columns.ts';
import { commissions } from './commissions.ts';
import { media } from './media.ts';
import { runs } from './runs.ts';
import { variants } from './stock.ts';

/** The words that an order is found by. A query must use this very expression to get its index. */
export const ORDER_WORDS: SQL = sql`to_tsvector('simple', regexp_replace(
  number::text || ' ' || coalesce(buyer_name, '') || ' ' || coalesce(buyer_email, '') || ' ' ||
  parcel_words, '[[:punct:]]', ' ', 'g'))`;

/** What was sold, to whom and for how much. */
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

    /** In cents, as they are charged. The subtotal is after the discount. */
    discount: integer().notNull().default(0),
    subtotal: integer().notNull(),
    /** Part of the subtotal. */
    tip: integer().notNull().default(0),
    shipping: integer().notNull(),
    tax: integer().notNull(),
    total: integer().notNull(),
    /** Part of the subtotal: a tax that Square counts as included in the prices. */
    includedTax: integer().notNull().default(0),
    /** As they were at checkout. */
    deals: jsonb().$type<AppliedDeal[]>().notNull().default([]),
    /** The sum of its completed refunds. */
    refunded: integer().notNull().default(0),
    /** The owner's rate in percent. Null leaves the tax to Square's catalogue. */
    taxRate: doublePrecision(),
    /** Where the tax is left to Square: the rate on the lines that its catalogue does not have. */
    ownTaxRate: doublePrecision().notNull().default(0),
    isShippingTaxed: boolean().notNull().default(false),
    /** Frozen at payment, or at checkout if nothing ships. A later address is a row of `taxCorrections`. */
    taxedIn: jsonb().$type<TaxPlace>(),

    /** False if no line ships, or all that did were refunded before leaving. It then stays `paid`, and is on no shipping list. */
    needsParcel: boolean().notNull().default(true),
    /** The postage that was sold. A letter is stamped, and has no label and no tracking. */
    shippingService: text().notNull().default(''),
    byLetter: boolean().notNull().default(false),
    /** What the postage was priced for, in ounces, packaging included. */
    weight: doublePrecision().notNull().default(0),

    buyerName: text(),
    buyerEmail: text(),
    buyerNote: text().notNull().default(''),
    privateNote: text().notNull().default(''),
    /** The order whose link it was bought through. Its buyer may not be that order's. */
    addsTo: uuid().references((): AnyPgColumn => orders.id),
    /** The order whose lost parcel it stands in for. It is then no sale. */
    replaces: uuid().references((): AnyPgColumn => orders.id),
    /** Its parcels' ZIP codes and tracking numbers, repeated here only for the search index. */
    parcelWords: text().notNull().default(''),

    createdAt: instant().notNull().defaultNow(),
    paidAt: instant(),
  },
  (table) => [
    index().on(table.status, table.number),
    index('orders_flagged')
      .on(table.number)
      .where(sql`${table.flags} <> '{}'`),
    index().on(table.paidAt),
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

/** Frozen at checkout. The lines of a pending order are its hold on stock. */
export const orderLines = pgTable(
  'order_lines',
  {
    id: uuid().primaryKey().defaultRandom(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    position: integer().notNull(),
    kind: text().$type<LineKind>().notNull().default('goods'),
    /** Null for what is no product, such as a tip. */
    variantId: uuid().references(() => variants.id),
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
    /** The line's share of its order's `includedTax`. */
    includedTax: integer().notNull().default(0),
    /** What one unit cost her. Null if its variant had no cost. */
    unitCost: integer(),
    /** Its kind can be taxed, but the shop did not tax it when it was sold. */
    isExempt: boolean().notNull().default(false),
    quantity: integer().notNull(),
    /** What one unit weighs, and the package that it needs. */
    ounces: doublePrecision().notNull().default(1),
    packageType: text().notNull().default(''),
    /** The commission that it pays a part of. */
    commissionId: uuid().references(() => commissions.id, { onDelete: 'set null' }),
    /** For a pre-order: its run, and the day that its buyer was promised. */
    runId: uuid().references(() => runs.id),
    shipsBy: date(),
    /** How many the run has yet to bring. A refund takes these units first, and lowers this once it completes. */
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
    index()
      .on(table.commissionId)
      .where(sql`${table.commissionId} is not null`),
    index('order_lines_unarrived')
      .on(table.orderId)
      .where(sql`${table.unarrived} > 0`),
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
    /** The order's, after this entry. */
    status: text().$type<OrderStatus>().notNull(),
    entry: jsonb().$type<HistoryEntry>().notNull(),
    at: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.orderId)],
);

/** A paid order has moved to another place. It counts on its own day, so no earlier period changes. */
export const taxCorrections = pgTable(
  'tax_corrections',
  {
    id: integer().primaryKey().generatedByDefaultAsIdentity(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    from: jsonb().$type<TaxPlace>(),
    to: jsonb().$type<TaxPlace>().notNull(),
    /** In cents: the refunds that had completed by then, which move with the sale. */
    refunded: integer().notNull(),
    shippingRefunded: integer().notNull(),
    taxRefunded: integer().notNull(),
    tipsRefunded: integer().notNull().default(0),
    at: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.orderId), index().on(table.at)],
);

export type OrderRow = typeof orders.$inferSelect;
export type OrderLineRow = typeof orderLines.$inferSelect;
