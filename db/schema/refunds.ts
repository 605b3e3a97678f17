import { sql } from 'drizzle-orm';
import {
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { TaxPlace } from '../../server/contract/address.ts';
import type { OrderMode, RefundSource, RefundStatus } from '../../server/contract/orders.ts';
import { instant } from '../columns.ts';
import { payments } from './checkouts.ts';
import { orderLines, orders } from './orders.ts';

/** Written before the provider is called, and changed only while its order is locked. */
export const refunds = pgTable(
  'refunds',
  {
    /** Also the idempotency key. */
    id: uuid().primaryKey().defaultRandom(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    status: text().$type<RefundStatus>().notNull(),
    source: text().$type<RefundSource>().notNull().default('shop'),
    /** Null when no money goes through Square. */
    paymentId: text().references(() => payments.id),
    /** Money goes back by each payment apart, so one refund may take several rows. This names the first. */
    partOf: uuid(),
    /** For a part that failed while others stand: the row that sends it again. */
    retriedBy: uuid(),
    providerRefundId: text().unique(),
    /** In cents. `shipping` and `tax` are parts of `amount`. */
    amount: integer().notNull(),
    shipping: integer().notNull().default(0),
    tax: integer().notNull(),
    /** Its share of the order's `includedTax`, which is part of what it gave back for goods. Set once it completes. */
    includedTax: integer().notNull().default(0),
    /** How much she said was for postage, if the tax file had by then fixed `shipping` at a guess. */
    forPostage: integer(),
    restock: boolean().notNull().default(false),
    /** Opens the buyer's mail, for a refund that the shop made by itself. */
    reason: text(),
    /** Why it failed, for the owner. */
    failure: text(),
    /** Where the order was taxed when this completed. */
    taxedIn: jsonb().$type<TaxPlace>(),
    createdAt: instant().notNull().defaultNow(),
    completedAt: instant(),
    /** For a refund from Square's dashboard: when the owner said what it was for. */
    explainedAt: instant(),
    /** When the sweep next asks how it stands; null once it has completed or failed. */
    checkAt: instant(),
  },
  (table) => [
    index().on(table.orderId),
    index().on(table.completedAt, table.id),
    index()
      .on(table.checkAt)
      .where(sql`${table.checkAt} is not null`),
    check('refunds_amount', sql`${table.amount} >= ${table.shipping} + ${table.tax}`),
  ],
);

export const refundLines = pgTable(
  'refund_lines',
  {
    id: uuid().primaryKey().defaultRandom(),
    refundId: uuid()
      .notNull()
      .references(() => refunds.id),
    lineId: uuid()
      .notNull()
      .references(() => orderLines.id),
    quantity: integer().notNull(),
    /** How many of them had left. The others are no longer to be shipped. */
    shipped: integer().notNull().default(0),
    /** How many of the others had not arrived from a pre-order run. */
    unarrived: integer().notNull().default(0),
  },
  (table) => [
    uniqueIndex().on(table.refundId, table.lineId),
    index().on(table.lineId),
    check('refund_lines_quantity', sql`${table.quantity} > 0`),
    check('refund_lines_shipped', sql`${table.shipped} between 0 and ${table.quantity}`),
  ],
);

/** Refunded units that she has again, or that had not come from their run. They no longer count as a cost. */
export const returnedUnits = pgTable('returned_units', {
  id: integer().primaryKey().generatedByDefaultAsIdentity(),
  lineId: uuid()
    .notNull()
    .references(() => orderLines.id, { onDelete: 'cascade' }),
  quantity: integer().notNull(),
  at: instant().notNull().defaultNow(),
});

/** A refund that was made outside the shop, or a restock in Square. One of each may be of the same units. */
export const returnReports = pgTable(
  'return_reports',
  {
    id: uuid().primaryKey(),
    lineId: uuid()
      .notNull()
      .references(() => orderLines.id, { onDelete: 'cascade' }),
    side: text({ enum: ['refund', 'square'] }).notNull(),
    at: instant().notNull(),
    /** Its units that the other side may yet report. */
    unmatched: integer().notNull(),
    /** How many of those no longer count as a cost. */
    costBack: integer().notNull(),
    /** How many of those it has added to Square's count. */
    counted: integer().notNull(),
  },
  (table) => [index().on(table.lineId)],
);

/** When the provider's list of refunds was last read to its end. */
export const refundPolls = pgTable('refund_polls', {
  mode: text().$type<OrderMode>().primaryKey(),
  readAt: instant().notNull(),
});

export type RefundRow = typeof refunds.$inferSelect;
export type ReturnReportRow = typeof returnReports.$inferSelect;
export type RefundLineRow = typeof refundLines.$inferSelect;
