import { boolean, index, integer, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';
import { products } from './catalog.ts';

export const fans = pgTable('fans', {
  id: uuid().primaryKey().defaultRandom(),
  /** In small letters. */
  email: text().notNull().unique(),
  /** Two secrets, since a mail with the second may be forwarded. */
  confirmToken: uuid().notNull().defaultRandom().unique(),
  leaveToken: uuid().notNull().defaultRandom().unique(),
  confirmedAt: instant(),
  /** The row stays, so that an import cannot bring the address back. */
  leftAt: instant(),
  createdAt: instant().notNull().defaultNow(),
});

/** One for a product ends when its mail has gone. */
export const subscriptions = pgTable(
  'subscriptions',
  {
    id: integer().primaryKey().generatedByDefaultAsIdentity(),
    fanId: uuid()
      .notNull()
      .references(() => fans.id, { onDelete: 'cascade' }),
    /** Null is her news. */
    productId: uuid().references(() => products.id),
    isConfirmed: boolean().notNull().default(false),
    /** Moved ahead while its mail is being sent, so that a killed process leaves no lock. */
    dueAt: instant().notNull().defaultNow(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [
    unique().on(table.fanId, table.productId).nullsNotDistinct(),
    index().on(table.productId),
  ],
);

export const newsletters = pgTable('newsletters', {
  id: uuid().primaryKey(),
  subject: text().notNull(),
  /** Markdown. */
  body: text().notNull(),
  productIds: uuid().array().notNull(),
  /** Null for a draft. */
  sendAt: instant(),
  /** When its deliveries were listed. From then on it cannot be changed. */
  startedAt: instant(),
  sent: integer().notNull().default(0),
  refused: integer().notNull().default(0),
  createdAt: instant().notNull().defaultNow(),
});

/** Who has yet to get a newsletter. */
export const deliveries = pgTable(
  'deliveries',
  {
    id: integer().primaryKey().generatedByDefaultAsIdentity(),
    newsletterId: uuid()
      .notNull()
      .references(() => newsletters.id, { onDelete: 'cascade' }),
    fanId: uuid()
      .notNull()
      .references(() => fans.id, { onDelete: 'cascade' }),
    /** As for a subscription. */
    dueAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.dueAt), index().on(table.fanId), index().on(table.newsletterId)],
);

export type FanRow = typeof fans.$inferSelect;
export type NewsletterRow = typeof newsletters.$inferSelect;
