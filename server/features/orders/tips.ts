import { and, eq, exists, gt, inArray, isNotNull, ne, type SQL, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { Queryable } from '../../../db/connection.ts';
import { orderLines, orders } from '../../../db/schema/orders.ts';
import { refundLines, refunds } from '../../../db/schema/refunds.ts';
import { kindsWith } from '../../rules/line-kinds.ts';

export async function hasHadTips(db: Queryable): Promise<boolean> {
  const tipped = await db
    .select({ id: orders.id })
    .from(orders)
    .where(and(gt(orders.tip, 0), isNotNull(orders.paidAt)))
    .limit(1);
  return tipped.length > 0;
}

/**
 * For a query on `refunds` joined to `orders`. A refund from Square's dashboard may name no lines. So unless some
 * refund names the tip, it is whatever has gone back beyond the price of the goods.
 */
export function refundedTip(db: Queryable): SQL<number> {
  const sibling = alias(refunds, 'sibling');
  const isSibling = and(eq(sibling.orderId, orders.id), ne(sibling.status, 'failed'));
  const naming = db
    .select({ id: sibling.id })
    .from(sibling)
    .innerJoin(refundLines, eq(refundLines.refundId, sibling.id))
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(and(isSibling, inArray(orderLines.kind, kindsWith('isTip'))));
  const isNoLater = sql`(${sibling.createdAt}, ${sibling.id}) <= (${refunds.createdAt}, ${refunds.id})`;
  const soFar = db
    .select({ amount: sql`sum(${sibling.amount} - ${sibling.shipping} - ${sibling.tax})::int` })
    .from(sibling)
    .where(and(isSibling, isNoLater));
  const most = sql`least(${orders.tip}, ${refunds.amount} - ${refunds.shipping} - ${refunds.tax})`;
  return sql<number>`case when ${orders.tip} = 0 then 0
    when ${refunds.id} in ${naming} then ${most}
    when ${exists(naming)} then 0
    else least(${most}, greatest(${soFar} - ${orders.subtotal} + ${orders.tip}, 0)) end`;
}
