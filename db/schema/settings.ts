import { pgTable, text } from 'drizzle-orm/pg-core';

/** Only what the owner changed; the rest are defaults in the code. */
export const settings = pgTable('settings', {
  name: text().primaryKey(),
  /** JSON. Not a jsonb column, which Drizzle parses twice: the title "1984" would be a number. */
  value: text().notNull(),
});

/** The MD5 of each text that was written before the shop read Markdown. These are shown as typed. */
export const literalTexts = pgTable('literal_texts', {
  digest: text().primaryKey(),
});
