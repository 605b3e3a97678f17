import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';

/** Orders whose buyer's address the mail server would not take. */
export const refusedMails = pgTable('refused_mails', {
  orderNumber: integer().primaryKey(),
  message: text().notNull(),
  since: instant().notNull().defaultNow(),
});
