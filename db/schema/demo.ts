import { jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Address } from '../../server/contract/address.ts';
import type { Totals } from '../../server/contract/orders.ts';
import { instant } from '../columns.ts';

/** For the demo's pay page: what Square would store about a link. */
export const demoLinks = pgTable('demo_links', {
  orderId: uuid().primaryKey(),
  state: text({ enum: ['open', 'paid', 'cancelled'] })
    .notNull()
    .default('open'),
  totals: jsonb().$type<Totals>().notNull(),
  address: jsonb().$type<Address>(),
  buyerName: text(),
  buyerEmail: text(),
  changedAt: instant().notNull().defaultNow(),
});
