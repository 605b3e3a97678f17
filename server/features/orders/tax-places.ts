// Where an order counts in the books. A period that is over never changes, so nothing here is ever updated.

import { desc, eq } from 'drizzle-orm';
import { isAnyOf } from '../../../db/columns.ts';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { type OrderRow, orders, taxCorrections } from '../../../db/schema/orders.ts';
import { refunds } from '../../../db/schema/refunds.ts';
import type { TaxPlace } from '../../contract/address.ts';
import { idsOf } from '../../rules/lists.ts';
import { sum } from '../../rules/pricing.ts';
import { readRefunds } from './queries.ts';
import { refundedTip } from './tips.ts';

export function taxPlaceOf({ state, zip, country }: TaxPlace): TaxPlace {
  return { state, zip, country };
}

/** For an order with no address. */
export function placeInState(state: string): TaxPlace {
  return { state, zip: '', country: 'US' };
}

/** Where an order is taxed, after any corrections. */
export async function readTaxPlace(db: Queryable, order: OrderRow): Promise<TaxPlace | null> {
  const [latest] = await db
    .select()
    .from(taxCorrections)
    .where(eq(taxCorrections.orderId, order.id))
    .orderBy(desc(taxCorrections.id))
    .limit(1);
  return latest?.to ?? order.taxedIn;
}

function keyOf({ state, zip, country }: TaxPlace): string {
  return [state.toUpperCase(), zip.slice(0, 5), country].join();
}

/** Moves a locked order in the books, as of today, if this is another state, ZIP or country. */
export async function correctTaxPlace(
  tx: Transaction,
  order: OrderRow,
  place: TaxPlace,
): Promise<void> {
  const from = await readTaxPlace(tx, order);
  if (from && keyOf(from) === keyOf(place)) return;
  const completed = (await readRefunds(tx, order.id)).filter(
    ({ status }) => status === 'completed',
  );
  const tips = await tx
    .select({ amount: refundedTip(tx) })
    .from(refunds)
    .innerJoin(orders, eq(orders.id, refunds.orderId))
    .where(isAnyOf(refunds.id, idsOf(completed)));
  await tx.insert(taxCorrections).values({
    orderId: order.id,
    from,
    to: taxPlaceOf(place),
    refunded: sum(completed.map(({ amount }) => amount)),
    shippingRefunded: sum(completed.map(({ shipping }) => shipping)),
    taxRefunded: sum(completed.map(({ tax, includedTax }) => tax + includedTax)),
    tipsRefunded: sum(tips.map(({ amount }) => amount)),
  });
}
