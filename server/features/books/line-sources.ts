// The books line by line, for products and runs. A fee and a refund are shared among their sale's lines by price.
// Postage belongs to a parcel, so it is left out on both sides.

import { type SQL, sql } from 'drizzle-orm';
import type { Source } from './source.ts';
import {
  aboutChargeback,
  aboutFee,
  aboutRefund,
  aboutSale,
  aboutTillSale,
  CHARGED_BACK,
  expenses,
  LINE_COSTS,
  LINE_NET,
  LINE_RUN,
  MOVED_MONEY,
  OPEN_CHARGEBACK,
  restocks,
  TILL_INCOME,
  TILL_LINE_COSTS,
  UNKNOWN_FEE,
  WITH_CHARGEBACKS,
} from './sources.ts';
import type { Span } from './span.ts';

function shareOf(amount: SQL, part: SQL, whole: SQL): SQL {
  return sql`round((${amount})::float8 * ${part} / nullif(${whole}, 0))`;
}

const UNITS_REFUNDED_BEFORE = sql`(
  select coalesce(sum(quantity), 0) from refund_lines join refunds as earlier on earlier.id = refund_id
  where line_id = order_lines.id and earlier.status <> 'failed' and earlier.created_at < refunds.created_at)`;

/** Of a refund in several parts, one names the lines for all. One that names none is of all that was left. */
const REFUNDED_LINES = sql`
  select *, sum(weight) over () as whole from (
    select order_lines.id, variant_id, run_id, ${LINE_NET}::float8 / order_lines.quantity * case
      when count(named.id) over () = 0 then order_lines.quantity - ${UNITS_REFUNDED_BEFORE}
      else coalesce(named.quantity, 0) end as weight
    from order_lines
    left join (refund_lines as named join refunds as part on part.id = named.refund_id)
      on named.line_id = order_lines.id
      and coalesce(part.part_of, part.id) = coalesce(refunds.part_of, refunds.id)
    where order_lines.order_id = refunds.order_id
  ) as weighed`;

const REFUNDED_SHARE = shareOf(
  sql`refunds.amount - refunds.shipping - refunds.tax - refunds.included_tax`,
  sql`shares.weight`,
  sql`shares.whole`,
);

const REFUNDS_OF_LINE = sql`
  refunds join lateral (${REFUNDED_LINES}) as shares
    on shares.id = order_lines.id and refunds.order_id = orders.id`;

/** A chargeback is of what had not been refunded, unless it takes more than that. */
const REFUNDED_BEFORE_CHARGEBACK = sql`
  select sum(refunds.amount) as amount, sum(${REFUNDED_SHARE}) as of_line from ${REFUNDS_OF_LINE}
  where refunds.source <> 'chargeback' and refunds.completed_at < chargebacks.at
  having sum(refunds.amount) + chargebacks.amount <= orders.total`;

/** What she has recorded the order's lost chargebacks to be of, and this one's `part` in them all. */
const RECORDED_AS_CHARGEBACK = sql`
  select coalesce(sum(refunds.amount), 0) as amount, coalesce(sum(${REFUNDED_SHARE}), 0) as of_line,
    (${CHARGED_BACK})::float8 / (
      select sum(lost.amount) from chargebacks as lost join fees as paid on paid.id = lost.payment_id
      where paid.order_id = orders.id and lost.state = 'lost') as part
  from ${REFUNDS_OF_LINE} where refunds.source = 'chargeback'`;

const CHARGED_BACK_SHARE = sql`round(recorded.part * recorded.of_line) + coalesce(${shareOf(
  sql`${CHARGED_BACK} - recorded.part * recorded.amount`,
  sql`(${LINE_NET} - coalesce(refunded.of_line, 0) - recorded.of_line)`,
  sql`orders.total - coalesce(refunded.amount, 0) - recorded.amount`,
)}, 0)`;

function online(span: Span): Source[] {
  const line = { variantId: sql`order_lines.variant_id`, runId: sql`order_lines.run_id` };
  const lines = sql`order_lines join orders on orders.id = order_lines.order_id`;
  return [
    {
      ...aboutSale(span),
      ...line,
      runId: LINE_RUN,
      from: lines,
      amounts: {
        ...LINE_COSTS,
        income: LINE_NET,
        units: sql`case when replaces is null then quantity end`,
      },
    },
    {
      ...aboutFee(span),
      ...line,
      number: sql`orders.number`,
      from: sql`${lines} join fees on fees.order_id = orders.id`,
      amounts: {
        fees: shareOf(sql`fees.amount`, LINE_NET, sql`subtotal - orders.included_tax`),
        unknownFees: UNKNOWN_FEE,
      },
    },
    {
      ...aboutRefund(span),
      variantId: sql`shares.variant_id`,
      runId: sql`shares.run_id`,
      from: sql`refunds join orders on orders.id = order_id cross join lateral (${REFUNDED_LINES}) as shares`,
      amounts: { refunds: sql`${REFUNDED_SHARE} * ${MOVED_MONEY}` },
    },
    {
      ...aboutChargeback(span),
      ...line,
      number: sql`orders.number`,
      from: sql`${lines} join fees on fees.order_id = orders.id ${WITH_CHARGEBACKS}
        left join lateral (${REFUNDED_BEFORE_CHARGEBACK}) as refunded on true
        cross join lateral (${RECORDED_AS_CHARGEBACK}) as recorded`,
      amounts: { refunds: CHARGED_BACK_SHARE, chargebacks: OPEN_CHARGEBACK },
    },
    restocks(span),
  ];
}

function atTill(span: Span): Source[] {
  const variantId = sql`variants.id`;
  const lines = sql`till_lines join till_sales on till_sales.id = sale_id join variants on square_id = variation_id`;
  const sold = sql`greatest(till_lines.amount, 0)`;
  return [
    {
      ...aboutTillSale(span),
      variantId,
      from: lines,
      amounts: { ...TILL_LINE_COSTS, income: sold, refunds: sql`greatest(-till_lines.amount, 0)` },
    },
    {
      ...aboutFee(span),
      variantId,
      from: sql`${lines} join fees on till_sale_id = till_sales.id`,
      amounts: { fees: shareOf(sql`fees.amount`, sold, TILL_INCOME), unknownFees: UNKNOWN_FEE },
    },
    {
      ...aboutChargeback(span),
      variantId,
      from: sql`${lines} join fees on till_sale_id = till_sales.id ${WITH_CHARGEBACKS}`,
      amounts: {
        refunds: shareOf(CHARGED_BACK, sold, sql`till_sales.total`),
        chargebacks: OPEN_CHARGEBACK,
      },
    },
  ];
}

export function lineSources(span: Span): Source[] {
  return [...online(span), ...atTill(span), expenses(span)];
}
