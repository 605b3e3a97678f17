import { sql } from 'drizzle-orm';
import {
  boolean,
  check,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uuid,
} from 'drizzle-orm/pg-core';
import { instant } from '../columns.ts';
import { products } from './catalog.ts';
import { media } from './media.ts';

/** Has no row until its first save. */
export const about = pgTable(
  'about',
  {
    id: integer().primaryKey().default(1),
    text: text().notNull(),
    person: text().notNull(),
  },
  (table) => [check('about_only_one', sql`${table.id} = 1`)],
);

export const questions = pgTable(
  'questions',
  {
    id: uuid().primaryKey().defaultRandom(),
    question: text().notNull(),
    /** Empty until answered. */
    answer: text().notNull().default(''),
    /** In milliseconds, as a browser has it, so that both sort alike. */
    submittedAt: timestamp({ withTimezone: true, precision: 3 }).notNull().defaultNow(),
  },
  (table) => [
    index().on(table.submittedAt, table.id),
    index('questions_answered')
      .on(table.submittedAt, table.id)
      .where(sql`${table.answer} <> ''`),
  ],
);

export type QuestionRow = typeof questions.$inferSelect;

export const artworks = pgTable('artworks', {
  id: uuid().primaryKey().defaultRandom(),
  source: text({ enum: ['demo', 'shop'] }).notNull(),
  status: text({ enum: ['draft', 'live'] })
    .notNull()
    .default('live'),
  slug: text().notNull().unique(),
  /** Links to these are redirected. */
  formerSlugs: text().array().notNull().default([]),
  title: text().notNull(),
  description: text().notNull().default(''),
  tags: text().array().notNull().default([]),
  featured: boolean().notNull().default(false),
  /** Links to it get the site's default preview picture. */
  mature: boolean().notNull().default(false),
  position: integer().notNull().default(0),
  url: text().notNull(),
  /** Null for the demo's pictures, which come with the client. */
  mediaId: uuid().references(() => media.id),
  alt: text().notNull().default(''),
  width: integer().notNull(),
  height: integer().notNull(),
  createdAt: instant().notNull().defaultNow(),
});

/** The products made from a piece. */
export const artworkProducts = pgTable(
  'artwork_products',
  {
    artworkId: uuid()
      .notNull()
      .references(() => artworks.id, { onDelete: 'cascade' }),
    productId: uuid()
      .notNull()
      .references(() => products.id),
  },
  (table) => [primaryKey({ columns: [table.artworkId, table.productId] })],
);

export type ArtworkRow = typeof artworks.$inferSelect;

export const reports = pgTable('reports', {
  id: uuid().primaryKey().defaultRandom(),
  /** In order of arrival, for paging. */
  number: integer().generatedByDefaultAsIdentity().unique(),
  name: text().notNull().default(''),
  issue: text().notNull(),
  done: boolean().notNull().default(false),
  createdAt: instant().notNull().defaultNow(),
});

export const screenshots = pgTable(
  'screenshots',
  {
    /** The random part of its path. */
    id: uuid().primaryKey().defaultRandom(),
    /** Null before its report is sent and after that is deleted. Such uploads are swept. */
    reportId: uuid().references(() => reports.id, { onDelete: 'set null' }),
    name: text().notNull(),
    /** Its key in the file store. */
    fullPath: text().notNull().unique(),
    size: integer().notNull(),
    contentType: text().notNull(),
    md5Hash: text().notNull(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.reportId)],
);
