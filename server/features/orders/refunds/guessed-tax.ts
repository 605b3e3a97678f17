import { eq } from 'drizzle-orm';
import { isAnyOf } from '../../../../db/columns.ts';
import { only, type Queryable } from '../../../../db/connection.ts';
import { checkouts } from '../../../../db/schema/checkouts.ts';
import { orders } from '../../../../db/schema/orders.ts';
import { forGoods, splitDashboardRefund } from '../../../rules/refund-amounts.ts';
import { readLines, readRefunds } from '../queries.ts';

/** How much tax the books find in a refund of this amount that is made in Square, whether or not it has come yet. */
export async function guessRefundedTax(
  db: Queryable,
  providerOrderIds: string[],
  amount: number,
): Promise<number> {
  const { order } = only(
    await db
      .select({ order: orders })
      .from(orders)
      .innerJoin(checkouts, eq(checkouts.orderId, orders.id))
      .where(isAnyOf(checkouts.providerOrderId, providerOrderIds))
      .limit(1),
  );
  const all = await readRefunds(db, order.id);
  const itself = all.findLast((one) => one.source === 'dashboard' && one.amount === amount);
  const split = splitDashboardRefund(
    {
      ...order,
      lines: await readLines(db, order.id),
      refunds: all.filter((one) => one !== itself),
    },
    amount,
  );
  return (
    split.tax + Math.round((forGoods(split) * order.includedTax) / Math.max(order.subtotal, 1))
  );
}
