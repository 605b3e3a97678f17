import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';

export const syncs = pgTable('syncs', {
  source: text().primaryKey(),
  /** When the newest applied sync began to read, so that a slower, older one cannot undo it. */
  readAt: instant().notNull(),
  /** What it could not read, for the owner. */
  skipped: text().array().notNull().default([]),
  locationId: text(),
  /** When everything was last read. */
  fullyReadAt: instant(),
  /** The next sync asks for what changed after these. */
  catalogUpTo: instant(),
  countsUpTo: instant(),
});

/** A copy of Square's catalogue. A product is made of several objects, of which one may change. */
export const squareObjects = pgTable('square_objects', {
  id: text().primaryKey(),
  position: integer().generatedByDefaultAsIdentity(),
  json: text().notNull(),
});

export type SyncRow = typeof syncs.$inferSelect;
