import { sql } from 'drizzle-orm';
import { check, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';
import { variants } from './stock.ts';

/** A cart is nothing but its lines. */
export const cartItems = pgTable(
  'cart_items',
  {
    cartId: uuid().notNull(),
    variantId: uuid()
      .notNull()
      .references(() => variants.id),
    quantity: integer().notNull(),
    addedAt: instant()
      .notNull()
      .default(sql`clock_timestamp()`),
    changedAt: instant().notNull().defaultNow(),
  },
  (table) => [
    primaryKey({ columns: [table.cartId, table.variantId] }),
    check('cart_items_quantity', sql`${table.quantity} > 0`),
  ],
);

/** What the carrier said, kept because it allows only 60 calls an hour. */
export const carrierAnswers = pgTable('carrier_answers', {
  /** A digest of the question. */
  key: text().primaryKey(),
  /** Null when the carrier gave none. */
  answer: jsonb(),
  expiresAt: instant().notNull(),
});
