import { pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';

/** When the newest applied sync began to read, so that a slower, older one cannot undo it. */
export const syncs = pgTable('syncs', {
  source: text().primaryKey(),
  readAt: instant().notNull(),
  /** What it could not read, for the owner. */
  skipped: text().array().notNull().default([]),
});
