import { integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';

/** A picture or a sound in the file store, under `media/<id>/`. Swept once nothing uses it. */
export const media = pgTable('media', {
  id: uuid().primaryKey().defaultRandom(),
  /** The public files. A picture's are `<width>.webp`, smallest first. */
  files: text().array().notNull(),
  /** Its `<width>.avif` files. Null until they have been made. */
  avifFiles: text().array(),
  /** Of a picture's largest size, in pixels. */
  width: integer(),
  height: integer(),
  createdAt: instant().notNull().defaultNow(),
});

export type MediaRow = typeof media.$inferSelect;
