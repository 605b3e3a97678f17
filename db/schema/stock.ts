import { sql } from 'drizzle-orm';
import { boolean, check, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { MovementReason } from '../../server/contract/stock.ts';
import { instant } from '../columns.ts';
import { products } from './catalog.ts';

export const variants = pgTable(
  'variants',
  {
    id: uuid().primaryKey().defaultRandom(),
    productId: uuid()
      .notNull()
      .references(() => products.id),
    squareId: text().unique(),
    name: text().notNull().default(''),
    position: integer().notNull().default(0),
    archived: boolean().notNull().default(false),
    sku: text().notNull().default(''),
    /** In cents. Null when an import gave none, which keeps the product out of the shop. */
    price: integer(),
    salePrice: integer(),
    /** The owner set the sale price here, so a sync leaves it alone. */
    salePriceEdited: boolean().notNull().default(false),
    tracked: boolean().notNull().default(false),
    /** Square's last count, or the shop's own. Negative when units are owed. */
    onHand: integer().notNull().default(0),
    /** An import gave no count, so none is on sale until the owner gives one. */
    needsCount: boolean().notNull().default(false),
    /** The sum of this variant's lines in pending orders. */
    held: integer().notNull().default(0),
    /** During an event: how many did not go to it, and how many did. Square's till draws on the second. */
    atHome: integer(),
    taken: integer().notNull().default(0),
    /** Its twin, which has taken over its counters. Orders that name this one move that one's. */
    mergedInto: uuid(),
    /** What has been sold, online or at an event, that Square's count may not include yet. */
    uncounted: integer().notNull().default(0),
    soldOut: boolean().notNull().default(false),
    soldOutUntil: instant(),
    /** When Square's count should next be read; null while the stored one is thought right. */
    recountAt: instant(),
    /** When Square's count was last stored. A reading that began before then may be older. */
    countStoredAt: instant(),
  },
  (table) => [
    index().on(table.productId),
    index()
      .on(table.recountAt)
      .where(sql`${table.recountAt} is not null`),
    check('variants_prices', sql`${table.price} >= 0 and ${table.salePrice} >= 0`),
    check('variants_counters', sql`${table.held} >= 0 and ${table.uncounted} >= 0`),
  ],
);

/** A variant's changes add up to its count, which is `onHand` less `uncounted`. */
export const stockMovements = pgTable(
  'stock_movements',
  {
    id: integer().primaryKey().generatedByDefaultAsIdentity(),
    variantId: uuid()
      .notNull()
      .references(() => variants.id),
    change: integer().notNull(),
    /** The count that it left. */
    count: integer().notNull(),
    reason: text().$type<MovementReason>().notNull(),
    orderNumber: integer(),
    at: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.variantId, table.id)],
);

/** Changes made here to a count that Square keeps. Until Square has them, its count is not read. */
export const owedChanges = pgTable('owed_changes', {
  id: uuid().primaryKey().defaultRandom(),
  variantId: uuid()
    .notNull()
    .references(() => variants.id),
  change: integer().notNull(),
  happenedAt: instant().notNull().defaultNow(),
});

export type VariantRow = typeof variants.$inferSelect;
