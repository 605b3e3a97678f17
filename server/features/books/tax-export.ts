import { and, eq, gt, isNull, sql } from 'drizzle-orm';
import type { Response } from 'express';
import type { Queryable } from '../../../db/connection.ts';
import { orders } from '../../../db/schema/orders.ts';
import { refunds } from '../../../db/schema/refunds.ts';
import type { TaxPlace } from '../../contract/address.ts';
import type { Period } from '../../contract/books.ts';
import type { Sums } from '../../contract/numbers.ts';
import { type CsvColumns, inBatches, sendCsv } from '../../platform/csv.ts';
import type { Deps } from '../../platform/deps.ts';
import { isAbroad } from '../../rules/countries.ts';
import { dayIn } from '../../rules/days.ts';
import { pick } from '../../rules/pick.ts';
import { hasHadTips, refundedTip } from '../orders/index.ts';
import { marketColumn } from './abroad.ts';
import { isDuring, readSpan, type Span } from './span.ts';
import { SUBTOTAL, TAX, TAX_REFUNDED } from './tax-amounts.ts';
import { readTransfers, type Transfer } from './transfers.ts';

/** A row of the file. Amounts are in cents, and those that are left out are zero. */
interface Entry extends Partial<Omit<Transfer, 'at' | 'number' | 'place'>> {
  type: 'Sale' | 'Refund' | 'Correction';
  at: Date | null;
  number: number;
  place: TaxPlace | null;
}

const isReal = and(eq(orders.mode, 'production'), isNull(orders.replaces));

function readSales(db: Queryable, span: Span): AsyncGenerator<Entry> {
  const { paidAt, number, taxedIn } = orders;
  const amounts = pick(orders, ['shipping', 'total', 'discount']);
  return inBatches<Entry>((last, limit) =>
    db
      .select({
        type: sql<'Sale'>`'Sale'`,
        at: paidAt,
        number,
        place: taxedIn,
        subtotal: SUBTOTAL,
        tax: TAX,
        tips: orders.tip,
        ...amounts,
      })
      .from(orders)
      .where(and(isReal, isDuring(paidAt, span), last && gt(number, last.number)))
      .orderBy(number)
      .limit(limit),
  );
}

function readRefunds(db: Queryable, span: Span): AsyncGenerator<Entry> {
  const { completedAt, id } = refunds;
  return inBatches<Entry & { id: string }>((last, limit) =>
    db
      .select({
        id,
        type: sql<'Refund'>`'Refund'`,
        at: completedAt,
        number: orders.number,
        place: refunds.taxedIn,
        refunds: refunds.amount,
        shippingRefunded: refunds.shipping,
        taxRefunded: TAX_REFUNDED,
        tipsRefunded: refundedTip(db),
      })
      .from(refunds)
      .innerJoin(orders, eq(orders.id, refunds.orderId))
      .where(
        and(
          isReal,
          isDuring(completedAt, span),
          last && sql`(${completedAt}, ${id}) > (${last.at}, ${last.id})`,
        ),
      )
      .orderBy(completedAt, id)
      .limit(limit),
  );
}

/** A refund or a correction counts on its own day, so that a period that has been filed never changes. */
async function* readEntries(db: Queryable, span: Span): AsyncGenerator<Entry> {
  yield* readSales(db, span);
  yield* readRefunds(db, span);
  for (const transfer of await readTransfers(db, isReal, span)) {
    yield { ...transfer, type: 'Correction' };
  }
}

function columns(timeZone: string, hasTips: boolean): CsvColumns<Entry> {
  const dollars = (part: keyof Sums | 'discount') => (entry: Entry) => (entry[part] ?? 0) / 100;
  return {
    Date: ({ at }) => at && dayIn(timeZone, at),
    Type: ({ type }) => type,
    Order: ({ number }) => number,
    // A region abroad may share a state's letters, and a postcode a ZIP's digits.
    State: ({ place }) => (isAbroad(place) ? '' : place?.state),
    ZIP: ({ place }) => (isAbroad(place) ? '' : place?.zip),
    Country: ({ place }) => place?.country,
    Subtotal: dollars('subtotal'),
    Shipping: dollars('shipping'),
    Tax: dollars('tax'),
    Total: dollars('total'),
    Refunds: dollars('refunds'),
    'Shipping refunded': dollars('shippingRefunded'),
    'Tax refunded': dollars('taxRefunded'),
    Discount: dollars('discount'),
    ...(hasTips && { Tips: dollars('tips'), 'Tips refunded': dollars('tipsRefunded') }),
  };
}

export async function sendTaxExport(deps: Deps, res: Response, days: Period): Promise<void> {
  const span = await readSpan(deps, days);
  const market = await marketColumn<Entry>(deps.db, ({ place }) => place);
  const all = { ...columns(span.timeZone, await hasHadTips(deps.db)), ...market };
  await sendCsv(res, `taxes-${days.from}-to-${days.to}.csv`, all, readEntries(deps.db, span));
}
