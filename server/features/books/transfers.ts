import { and, eq, type SQL } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import { orders, taxCorrections } from '../../../db/schema/orders.ts';
import type { TaxPlace } from '../../contract/address.ts';
import type { Sums } from '../../contract/numbers.ts';
import { isDuring, monthsOf, type Span } from './span.ts';

/** One side of a correction, in cents: an order leaving a place, with minus signs, or arriving in another. */
export interface Transfer extends Sums {
  at: Date;
  /** Its place among the span's. */
  month: number;
  number: number;
  place: TaxPlace | null;
  discount: number;
}

/** Two for each correction, oldest first. They add up to nothing. */
export async function readTransfers(
  db: Queryable,
  among: SQL | undefined,
  span: Span,
): Promise<Transfer[]> {
  const rows = await db
    .select({ order: orders, correction: taxCorrections, month: monthsOf(span)(taxCorrections.at) })
    .from(taxCorrections)
    .innerJoin(orders, eq(orders.id, taxCorrections.orderId))
    .where(and(among, isDuring(taxCorrections.at, span)))
    .orderBy(taxCorrections.id);
  return rows.flatMap(({ order, correction, month }) => {
    const side = (place: TaxPlace | null, signed: (amount: number) => number): Transfer => ({
      at: correction.at,
      month,
      number: order.number,
      place,
      orders: signed(1),
      discount: signed(order.discount),
      subtotal: signed(order.subtotal - order.includedTax),
      tips: signed(order.tip),
      shipping: signed(order.shipping),
      tax: signed(order.tax + order.includedTax),
      total: signed(order.total),
      refunds: signed(correction.refunded),
      shippingRefunded: signed(correction.shippingRefunded),
      taxRefunded: signed(correction.taxRefunded),
      tipsRefunded: signed(correction.tipsRefunded),
    });
    return [side(correction.from, (amount) => 0 - amount), side(correction.to, (amount) => amount)];
  });
}
