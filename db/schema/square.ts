import { boolean, doublePrecision, pgTable } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';

/** One row: the budget of calls to Square that every copy shares. Unlogged, so it is cheap to write. */
export const squareGate = pgTable('square_gate', {
  id: boolean().primaryKey().default(true),
  /** Calls a second, as of `resumesAt`. */
  pace: doublePrecision().notNull().default(1000),
  /** The end of the pause after the latest 429. */
  resumesAt: instant().notNull().defaultNow(),
  /** The calls that could be made at `countedAt`, and how many of them in the background. */
  tokens: doublePrecision().notNull().default(1000),
  backgroundTokens: doublePrecision().notNull().default(1000),
  countedAt: instant().notNull().defaultNow(),
});
