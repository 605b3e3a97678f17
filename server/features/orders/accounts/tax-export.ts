import { and, eq, gt, gte, isNull, lt, sql } from 'drizzle-orm';
import type { Response } from 'express';
import type { Queryable } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import { type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import type { TaxQuery } from '../../../contract/admin-orders.ts';
import { type CsvColumns, inBatches, sendCsv } from '../../../platform/csv.ts';
import type { Deps } from '../../../platform/deps.ts';
import { readSettings } from '../../settings/index.ts';
import { midnight } from './days.ts';

/** A sale, or one of its refunds. */
interface Entry {
  order: OrderRow;
  refund?: RefundRow;
}

const isReal = and(eq(orders.mode, 'production'), isNull(orders.replaces));

/** A refund counts on its own day, so that a period that has been filed never changes. */
async function* readEntries(db: Queryable, start: Date, end: Date): AsyncGenerator<Entry> {
  const { paidAt, number } = orders;
  yield* inBatches<Entry>((last, limit) =>
    db
      .select({ order: orders })
      .from(orders)
      .where(
        and(isReal, gte(paidAt, start), lt(paidAt, end), last && gt(number, last.order.number)),
      )
      .orderBy(number)
      .limit(limit),
  );
  const { completedAt, id } = refunds;
  yield* inBatches<Required<Entry>>((last, limit) =>
    db
      .select({ order: orders, refund: refunds })
      .from(refunds)
      .innerJoin(orders, eq(orders.id, refunds.orderId))
      .where(
        and(
          isReal,
          gte(completedAt, start),
          lt(completedAt, end),
          last && sql`(${completedAt}, ${id}) > (${last.refund.completedAt}, ${last.refund.id})`,
        ),
      )
      .orderBy(completedAt, id)
      .limit(limit),
  );
}

function columns(timeZone: string): CsvColumns<Entry> {
  // Canada writes dates as 2026-12-31.
  const days = new Intl.DateTimeFormat('en-CA', { timeZone });
  const sold =
    (part: 'subtotal' | 'shipping' | 'tax' | 'total' | 'discount') =>
    ({ order, refund }: Entry) =>
      refund ? 0 : order[part] / 100;
  const refunded =
    (part: 'amount' | 'shipping' | 'tax') =>
    ({ refund }: Entry) =>
      (refund?.[part] ?? 0) / 100;
  return {
    Date: ({ order, refund }) =>
      days.format(refund?.completedAt ?? order.paidAt ?? order.createdAt),
    Type: ({ refund }) => (refund ? 'Refund' : 'Sale'),
    Order: ({ order }) => order.number,
    State: ({ order }) => order.shipTo?.state,
    ZIP: ({ order }) => order.shipTo?.zip,
    Country: ({ order }) => order.shipTo?.country,
    Subtotal: sold('subtotal'),
    Shipping: sold('shipping'),
    Tax: sold('tax'),
    Total: sold('total'),
    Refunds: refunded('amount'),
    'Shipping refunded': refunded('shipping'),
    'Tax refunded': refunded('tax'),
    Discount: sold('discount'),
  };
}

export async function sendTaxExport(
  deps: Deps,
  res: Response,
  { from, to }: TaxQuery,
): Promise<void> {
  const { timeZone } = await readSettings(deps);
  const entries = readEntries(deps.db, midnight(from, 0, timeZone), midnight(to, 1, timeZone));
  await sendCsv(res, `taxes-${from}-to-${to}.csv`, columns(timeZone), entries);
}
