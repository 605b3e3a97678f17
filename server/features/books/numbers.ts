// As in the tax file, a sale counts on the day that it was paid, and a refund or a correction on its own day.

import { and, eq, isNull, type SQL, sql, type SQLWrapper } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { Queryable } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { orderLines, orders } from '../../../db/schema/orders.ts';
import { refundLines, refunds } from '../../../db/schema/refunds.ts';
import { variants } from '../../../db/schema/stock.ts';
import type { Period } from '../../contract/books.ts';
import type { SalesNumbers, Sums, VariantSums } from '../../contract/numbers.ts';
import type { Deps } from '../../platform/deps.ts';
import { isAbroad } from '../../rules/countries.ts';
import { hasTrait } from '../../rules/line-kinds.ts';
import { groupBy } from '../../rules/lists.ts';
import { listMonths } from '../../rules/months.ts';
import { netPrice, shareOut, sum } from '../../rules/pricing.ts';
import { refundedTip } from '../orders/index.ts';
import { ABROAD, liesAbroad } from './abroad.ts';
import { isDuring, monthsOf, readSpan, type Span } from './span.ts';
import { SUBTOTAL, TAX, TAX_REFUNDED } from './tax-amounts.ts';
import { readTransfers } from './transfers.ts';

interface InPeriod {
  sold: SQL | undefined;
  refunded: SQL | undefined;
}

const NONE: Sums = {
  orders: 0,
  subtotal: 0,
  tips: 0,
  shipping: 0,
  tax: 0,
  total: 0,
  refunds: 0,
  shippingRefunded: 0,
  taxRefunded: 0,
  tipsRefunded: 0,
};

const summed = (amount: SQLWrapper): SQL<number> =>
  sql`coalesce(sum(${amount}), 0)`.mapWith(Number);

type Cell = Partial<Sums> & { month: number; state: string };

/** Sales, and then refunds, for each month and state. */
async function readCells(db: Queryable, { sold, refunded }: InPeriod, span: Span): Promise<Cell[]> {
  const monthOf = monthsOf(span);
  const keys = (
    time: SQLWrapper,
    place: SQLWrapper,
  ): Record<'month', SQL<number>> & Record<'state', SQL<string>> => ({
    month: monthOf(time),
    state: sql<string>`case when ${liesAbroad(place)} then ${ABROAD} else coalesce(upper(${place} ->> 'state'), '') end`,
  });
  const [sales, returns] = await Promise.all([
    db
      .select({
        ...keys(orders.paidAt, orders.taxedIn),
        orders: sql`count(*)`.mapWith(Number),
        subtotal: summed(SUBTOTAL),
        tips: summed(orders.tip),
        shipping: summed(orders.shipping),
        tax: summed(TAX),
        total: summed(orders.total),
      })
      .from(orders)
      .where(sold)
      .groupBy(sql`1, 2`),
    db
      .select({
        ...keys(refunds.completedAt, refunds.taxedIn),
        refunds: summed(refunds.amount),
        shippingRefunded: summed(refunds.shipping),
        taxRefunded: summed(TAX_REFUNDED),
        tipsRefunded: summed(refundedTip(db)),
      })
      .from(refunds)
      .innerJoin(orders, eq(orders.id, refunds.orderId))
      .where(refunded)
      .groupBy(sql`1, 2`),
  ]);
  return [...sales, ...returns];
}

function addUp(cells: Cell[]): Sums {
  const names = Object.keys(NONE) as (keyof Sums)[];
  return Object.fromEntries(
    names.map((name) => [name, sum(cells.map((cell) => cell[name] ?? 0))]),
  ) as Sums;
}

function addUpBy(cells: Cell[], keyOf: (cell: Cell) => string): (Sums & { key: string })[] {
  return [...groupBy(cells, keyOf)]
    .map(([key, some]) => ({ key, sums: addUp(some) }))
    .filter(({ sums }) => Object.values(sums).some((amount) => amount !== 0))
    .map(({ key, sums }) => ({ key, ...sums }))
    .sort((a, b) => a.key.localeCompare(b.key));
}

/** What each refund gave back for goods, shared among its lines. */
async function readRefundedGoods(
  db: Queryable,
  { refunded }: InPeriod,
): Promise<{ variantId: string | null; units: number; amount: number }[]> {
  // Of a refund in several parts, one holds the lines for all.
  const part = alias(refunds, 'part');
  const isOfSameRefund = and(
    eq(part.orderId, refunds.orderId),
    sql`coalesce(${part.partOf}, ${part.id}) = coalesce(${refunds.partOf}, ${refunds.id})`,
  );
  const rows = await db
    .select({ refund: refunds, holderId: part.id, line: orderLines, units: refundLines.quantity })
    .from(refunds)
    .innerJoin(orders, eq(orders.id, refunds.orderId))
    .innerJoin(part, isOfSameRefund)
    .leftJoin(refundLines, eq(refundLines.refundId, part.id))
    .leftJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(refunded);
  return [...groupBy(rows, ({ refund }) => refund.id).values()].flatMap((parts) => {
    const { amount, shipping, tax } = parts[0].refund;
    const weights = parts.map(
      ({ line, units }) =>
        (line && Math.round((netPrice(line) * (units ?? 0)) / line.quantity)) || 0,
    );
    const shares = shareOut(
      amount - shipping - tax,
      sum(weights) > 0 ? weights : weights.map(() => 1),
    );
    return parts.flatMap(({ refund, holderId, line, units }, index) =>
      line && hasTrait(line, 'isTip')
        ? []
        : {
            variantId: line?.variantId ?? null,
            units: holderId === refund.id ? (units ?? 0) : 0,
            amount: shares[index] ?? 0,
          },
    );
  });
}

async function readByVariant(db: Queryable, period: InPeriod): Promise<VariantSums[]> {
  const { variantId, quantity, unitPrice, discount } = orderLines;
  const [sold, returned, names] = await Promise.all([
    db
      .select({
        variantId,
        units: summed(quantity),
        subtotal: summed(sql`${quantity}::bigint * ${unitPrice} - ${discount}`),
      })
      .from(orderLines)
      .innerJoin(orders, eq(orders.id, orderLines.orderId))
      .where(period.sold)
      .groupBy(variantId),
    readRefundedGoods(db, period),
    db
      .select({
        id: variants.id,
        productId: products.id,
        name: products.name,
        variantName: variants.name,
      })
      .from(variants)
      .innerJoin(products, eq(products.id, variants.productId)),
  ]);
  const soldOf = new Map(sold.map((row) => [row.variantId, row]));
  const returnedOf = groupBy(returned, (row) => row.variantId ?? '');
  return [
    ...names,
    { id: '', productId: null, name: "Refunds from Square's dashboard", variantName: '' },
  ]
    .map(({ id, ...name }) => ({
      ...name,
      units: soldOf.get(id)?.units ?? 0,
      subtotal: soldOf.get(id)?.subtotal ?? 0,
      unitsRefunded: sum(returnedOf.get(id)?.map(({ units }) => units) ?? []),
      refunds: sum(returnedOf.get(id)?.map(({ amount }) => amount) ?? []),
    }))
    .filter((row) => row.units + row.unitsRefunded + row.refunds > 0)
    .sort((a, b) => b.subtotal - a.subtotal);
}

export async function readNumbers(deps: Deps, days: Period): Promise<SalesNumbers> {
  const span = await readSpan(deps, days);
  const { mode } = span;
  const isSale = and(eq(orders.mode, mode), isNull(orders.replaces));
  const period = {
    sold: and(isSale, isDuring(orders.paidAt, span)),
    refunded: and(isSale, isDuring(refunds.completedAt, span)),
  };
  const months = listMonths(days);
  const [booked, transfers, byVariant] = await Promise.all([
    readCells(deps.db, period, span),
    readTransfers(deps.db, isSale, span),
    readByVariant(deps.db, period),
  ]);
  const corrected = transfers.map(({ place, ...sums }) => ({
    ...sums,
    state: isAbroad(place) ? ABROAD : (place?.state.toUpperCase() ?? ''),
  }));
  const cells = [...booked, ...corrected];
  return {
    mode,
    all: addUp(cells),
    byMonth: addUpBy(cells, ({ month }) => months[month] ?? ''),
    byState: addUpBy(cells, ({ state }) => state),
    byVariant,
  };
}
