// She can restock a refunded unit in Square, and say so here too. It has still come back only once.

import { and, eq, type SQL, sql, type SQLWrapper } from 'drizzle-orm';
import { isAnyOf } from '../../../../db/columns.ts';
import type { Transaction } from '../../../../db/connection.ts';
import { checkouts } from '../../../../db/schema/checkouts.ts';
import { orderLines } from '../../../../db/schema/orders.ts';
import { refundLines, refunds, returnedUnits } from '../../../../db/schema/refunds.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { sum } from '../../../rules/pricing.ts';
import { undoRestock } from '../../stock/index.ts';
import { takeBackCost } from '../costs.ts';
import { lockOrder } from '../queries.ts';

/** Square does not say which refund a return belongs to, so it is taken to be the nearest that is not clearly older. */
function refundOfReturn(orderId: string, at: Date | SQLWrapper): SQL {
  const lag = sql`extract(epoch from least(made.created_at, made.completed_at) - ${at})`;
  return sql`(select made.id from ${refunds} as made
    where made.order_id = ${orderId} and made.source <> 'shop' and made.status <> 'failed' and ${lag} > -60
    order by abs(${lag}) limit 1)`;
}

/** How many units of this line Square is known to have restocked with this refund. */
export async function countRestockedInSquare(
  tx: Transaction,
  refund: { id: string; orderId: string },
  lineId: string,
): Promise<number> {
  const isOfRefund = eq(refundOfReturn(refund.orderId, returnedUnits.at), refund.id);
  const rows = await tx
    .select()
    .from(returnedUnits)
    .where(and(eq(returnedUnits.lineId, lineId), isOfRefund));
  return sum(rows.map(({ inSquare }) => inSquare));
}

/** How many units of this line she has restocked here alone, with the refund of a return at this moment. */
async function countRestockedHere(
  tx: Transaction,
  { id: lineId, orderId }: { id: string; orderId: string },
  at: Date,
): Promise<number> {
  const [named] = await tx
    .select({ id: refunds.id, quantity: refundLines.quantity })
    .from(refunds)
    .innerJoin(refundLines, eq(refundLines.refundId, refunds.id))
    .where(
      and(
        eq(refunds.id, refundOfReturn(orderId, at)),
        eq(refunds.status, 'completed'),
        eq(refunds.restock, true),
        eq(refundLines.lineId, lineId),
      ),
    );
  if (!named) return 0;
  const inSquare = await countRestockedInSquare(tx, { id: named.id, orderId }, lineId);
  return Math.max(0, named.quantity - inSquare);
}

/** For units of an online order that she restocked in Square. A return is known by its moment, and counts once. */
export async function recordSquareRestock(
  deps: Deps,
  providerOrderIds: string[],
  { variationId, units, at }: { variationId: string; units: number; at: Date },
): Promise<void> {
  const [found] = await deps.db
    .select({ line: orderLines })
    .from(orderLines)
    .innerJoin(checkouts, eq(checkouts.orderId, orderLines.orderId))
    .where(
      and(
        isAnyOf(checkouts.providerOrderId, providerOrderIds),
        eq(orderLines.variationId, variationId),
      ),
    );
  if (!found) return;
  const { line } = found;
  await transact(deps, async (tx) => {
    const { number } = await lockOrder(tx, line.orderId);
    const isSame = and(eq(returnedUnits.lineId, line.id), eq(returnedUnits.at, at));
    if ((await tx.$count(returnedUnits, isSame)) > 0) return;
    const doubled = Math.min(units, await countRestockedHere(tx, line, at));
    await takeBackCost(tx, { lineId: line.id, quantity: units - doubled, inSquare: units, at });
    await undoRestock(tx, { ...line, quantity: doubled }, number);
  });
}
