import { bigint, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';

/** Signing keys, made on first use and shared by every copy of the shop. */
export const secrets = pgTable('secrets', {
  name: text().primaryKey(),
  value: text().notNull(),
});

/** Outside services whose calls have been failing. */
export const outages = pgTable('outages', {
  service: text().primaryKey(),
  message: text().notNull(),
  failures: integer().notNull().default(1),
  /** Since the latest failure. */
  successes: integer().notNull().default(0),
  failedAt: instant().notNull().defaultNow(),
  since: instant().notNull().defaultNow(),
});

/** Written by rate-limiter-flexible, which relies on these columns in this order. */
export const rateLimits = pgTable('rate_limits', {
  key: text().primaryKey(),
  points: integer().notNull().default(0),
  expire: bigint({ mode: 'number' }),
});
