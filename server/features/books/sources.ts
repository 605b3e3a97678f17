// Everything that counts in the books. A sale counts on the day that it was paid, and the rest each on its own day.

import { type SQL, sql } from 'drizzle-orm';
import { isAnyOf } from '../../../db/columns.ts';
import { kindsWith } from '../../rules/line-kinds.ts';
import { selectEventSales } from '../events/index.ts';
import type { Source } from './source.ts';
import type { Span } from './span.ts';

type Facts = Omit<Source, 'from' | 'amounts'>;

export const LINE_NET = sql`(order_lines.quantity * order_lines.unit_price - order_lines.discount - order_lines.included_tax)`;

/** A download or a commission with no cost is taken to have none. */
export const LINE_COSTS = {
  goodsCost: sql`order_lines.quantity * order_lines.unit_cost::float8`,
  uncostedUnits: sql`case when order_lines.unit_cost is null and order_lines.variant_id is not null
    and ${isAnyOf(sql`order_lines.kind`, kindsWith('needsParcel'))} then order_lines.quantity end`,
};

/** A replacement belongs to the run of the pre-order that was lost, however many were lost in between. */
export const LINE_RUN = sql`case when orders.replaces is null then order_lines.run_id else (
  with recursive lost (id) as (
    select orders.replaces
    union all select earlier.replaces from orders as earlier join lost on earlier.id = lost.id)
  select first.run_id from lost
  join parcel_lines as own on own.order_id = lost.id
  join parcel_lines as beside on beside.parcel_id = own.parcel_id
  join order_lines as first on first.id = beside.line_id
  join orders as sale on sale.id = first.order_id and sale.replaces is null
  where first.variant_id = order_lines.variant_id
  order by first.order_id <> lost.id, first.run_id is null limit 1) end`;

export const TILL_LINE_COSTS = {
  goodsCost: sql`(greatest(till_lines.quantity, 0) - till_lines.restocked) * till_lines.unit_cost::float8`,
  uncostedUnits: sql`case when till_lines.unit_cost is null then greatest(till_lines.quantity, 0) end`,
  units: sql`greatest(till_lines.quantity, 0)`,
};

export const TILL_INCOME = sql`(till_sales.total - coalesce(till_sales.tax, 0) + till_sales.returned)`;

function ofOrder({ mode }: Span): Pick<Source, 'where' | 'number' | 'name'> {
  return {
    where: sql`orders.mode = ${mode}`,
    number: sql`orders.number`,
    name: sql`orders.buyer_name`,
  };
}

export function aboutSale(span: Span): Facts {
  const kind = sql`case when orders.replaces is null then 'sale' else 'replacement' end`;
  return { ...ofOrder(span), kind, key: sql`orders.id`, at: sql`orders.paid_at` };
}

export function aboutRefund(span: Span): Facts {
  return { ...ofOrder(span), kind: 'refund', key: sql`refunds.id`, at: sql`refunds.completed_at` };
}

export function aboutTillSale({ mode }: Span): Facts {
  const where = sql`till_sales.mode = ${mode}`;
  return { kind: 'till', key: sql`till_sales.id`, at: sql`till_sales.sold_at`, where };
}

export function aboutFee({ mode }: Span): Facts {
  return { kind: 'fee', key: sql`fees.id`, at: sql`fees.at`, where: sql`fees.mode = ${mode}` };
}

export function aboutChargeback({ mode }: Span): Facts {
  return {
    kind: 'chargeback',
    key: sql`chargebacks.id`,
    at: sql`chargebacks.at`,
    // A payment of only part of an order was never income.
    where: sql`fees.mode = ${mode} and not exists (
      select from orders as unpaid where unpaid.id = fees.order_id and unpaid.paid_at is null)`,
  };
}

/** To follow `fees` in a query. */
export const WITH_CHARGEBACKS = sql`join chargebacks on chargebacks.payment_id = fees.id`;

/** The bank takes back the tax too, but that is no refund, so it stays owed. */
export const CHARGED_BACK = sql`case when chargebacks.state = 'lost' then chargebacks.amount end`;
export const OPEN_CHARGEBACK = sql`(chargebacks.state = 'open')::int`;

/** The record of a lost chargeback moves no money, since that counts with the chargeback. */
export const MOVED_MONEY = sql`(refunds.source <> 'chargeback')::int`;

export const UNKNOWN_FEE = sql`(fees.amount is null)::int`;

export function restocks(span: Span): Source {
  return {
    ...ofOrder(span),
    kind: 'restock',
    key: sql`orders.id`,
    at: sql`returned_units.at`,
    from: sql`returned_units join order_lines on order_lines.id = line_id join orders on orders.id = order_id`,
    variantId: sql`order_lines.variant_id`,
    runId: LINE_RUN,
    amounts: { goodsCost: sql`-returned_units.quantity * order_lines.unit_cost::float8` },
  };
}

export function expenses({ from, start }: Span): Source {
  const isPostage = sql`category = 'postage'`;
  return {
    kind: 'expense',
    key: sql`expenses.id`,
    // About noon of its day, wherever the clocks have gone since the period began.
    at: sql`(${start}::timestamptz + (expenses.day - ${from}::date + 0.5) * interval '24 hours')`,
    from: sql`expenses left join runs on runs.id = run_id`,
    name: sql`expenses.name`,
    category: sql`category`,
    eventId: sql`expenses.event_id`,
    runId: sql`expenses.run_id`,
    variantId: sql`(select id from variants where product_id = runs.product_id limit 1)`,
    amounts: {
      postageCost: sql`case when ${isPostage} then amount end`,
      expenses: sql`case when not ${isPostage} then amount end`,
    },
  };
}

function online(span: Span): Source[] {
  const refundedTax = sql`(refunds.tax + refunds.included_tax)`;
  const isCommission = sql`variant_id is null and not ${isAnyOf(sql`kind`, kindsWith('isTip'))}`;
  return [
    {
      ...aboutSale(span),
      from: sql`orders`,
      amounts: {
        income: sql`subtotal + shipping - included_tax`,
        taxOwed: sql`tax + included_tax`,
        postage: sql`shipping`,
        tips: sql`tip`,
      },
    },
    {
      ...aboutSale(span),
      from: sql`order_lines join orders on orders.id = order_id`,
      amounts: { ...LINE_COSTS, commissions: sql`case when ${isCommission} then ${LINE_NET} end` },
    },
    {
      ...aboutRefund(span),
      from: sql`refunds join orders on orders.id = order_id`,
      amounts: {
        refunds: sql`amount * ${MOVED_MONEY} - ${refundedTax}`,
        taxOwed: sql`-${refundedTax}`,
      },
    },
    restocks(span),
  ];
}

function tillAndFees(span: Span): Source[] {
  const withEvent = (saleId: SQL): SQL =>
    sql`left join (${selectEventSales(span.mode)}) as event_sales on event_sales.sale_id = ${saleId}`;
  const eventId = sql`event_sales.event_id`;
  const payments = sql`fees left join orders on orders.id = order_id ${withEvent(sql`till_sale_id`)}`;
  const sales = sql`till_sales ${withEvent(sql`till_sales.id`)}`;
  return [
    {
      ...aboutTillSale(span),
      eventId,
      from: sales,
      amounts: {
        income: TILL_INCOME,
        till: TILL_INCOME,
        refunds: sql`returned`,
        taxOwed: sql`tax`,
        taxAtTill: sql`tax`,
        unknownTax: sql`(tax is null)::int`,
      },
    },
    {
      ...aboutTillSale(span),
      eventId,
      from: sql`${sales} join till_lines on till_lines.sale_id = till_sales.id`,
      amounts: TILL_LINE_COSTS,
    },
    {
      ...aboutFee(span),
      eventId,
      number: sql`orders.number`,
      from: payments,
      amounts: { fees: sql`fees.amount`, unknownFees: UNKNOWN_FEE },
    },
    {
      ...aboutChargeback(span),
      eventId,
      number: sql`orders.number`,
      from: sql`${payments} ${WITH_CHARGEBACKS}`,
      amounts: { refunds: CHARGED_BACK, chargebacks: OPEN_CHARGEBACK },
    },
  ];
}

function postage({ mode }: Span): Source[] {
  const ordersOf = (parcelId: SQL): SQL =>
    sql`from parcel_lines join orders on orders.id = order_id where parcel_lines.parcel_id = ${parcelId}`;
  // A sample label costs nothing, so it counts only beside orders that are tests too.
  const isCounted = sql`bought_labels.bought_at is not null and (not is_test or ${mode} <> 'production')`;
  const label = {
    key: sql`bought_labels.id`,
    from: sql`bought_labels`,
    where: isCounted,
    number: sql`(select min(number) ${ordersOf(sql`bought_labels.parcel_id`)})`,
    name: sql`service_name`,
  };
  const parcel = {
    kind: 'parcel',
    key: sql`parcels.id`,
    at: sql`shipped_at`,
    number: sql`(select min(number) ${ordersOf(sql`parcels.id`)})`,
    name: sql`parcels.name`,
  } as const;
  const isOfMode = sql`not exists (select ${ordersOf(sql`parcels.id`)} and orders.mode <> ${mode})`;
  return [
    { ...label, kind: 'label', at: sql`bought_at`, amounts: { postageCost: sql`cost` } },
    { ...label, kind: 'label_refund', at: sql`refunded_at`, amounts: { postageCost: sql`-cost` } },
    {
      ...parcel,
      from: sql`parcels join parcel_costs on parcel_costs.parcel_id = parcels.id`,
      where: isOfMode,
      amounts: { postageCost: sql`amount` },
    },
    {
      ...parcel,
      from: sql`parcels`,
      where: sql`${isOfMode} and not exists (select from parcel_costs where parcel_id = parcels.id)
        and not exists (select from bought_labels
          where parcel_id = parcels.id and ${isCounted} and bought_labels.state = 'bought'
            and bought_labels.tracking_number = parcels.tracking_number)`,
      amounts: { uncostedParcels: sql`1` },
    },
  ];
}

export function shopSources(span: Span): Source[] {
  return [...online(span), ...tillAndFees(span), ...postage(span), expenses(span)];
}
