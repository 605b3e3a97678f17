// She can restock a refunded unit in Square, and say so here too. It has still come back only once.

import { and, eq, gt, lt, ne, sql } from 'drizzle-orm';
import { isAnyOf } from '../../../../db/columns.ts';
import type { Transaction } from '../../../../db/connection.ts';
import { checkouts } from '../../../../db/schema/checkouts.ts';
import { orderLines } from '../../../../db/schema/orders.ts';
import { type ReturnReportRow, returnReports } from '../../../../db/schema/refunds.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { idFrom } from '../../../platform/digest.ts';
import { undoRestock } from '../../stock/index.ts';
import { takeBackCost } from '../costs.ts';
import { lockOrder } from '../queries.ts';

const CLOCK_SLACK_MS = 60_000;

/** Square does not say which refund a return belongs to. It is taken to be the nearest that is not clearly older. */
function listMatches(
  tx: Transaction,
  { lineId, side, at }: ReturnReportRow,
): Promise<ReturnReportRow[]> {
  const isInOrder =
    side === 'square'
      ? gt(returnReports.at, new Date(+at - CLOCK_SLACK_MS))
      : lt(returnReports.at, new Date(+at + CLOCK_SLACK_MS));
  return tx
    .select()
    .from(returnReports)
    .where(and(eq(returnReports.lineId, lineId), ne(returnReports.side, side), isInOrder))
    .orderBy(sql`abs(extract(epoch from ${returnReports.at} - ${at}))`);
}

async function useUp(
  tx: Transaction,
  { id, unmatched, costBack, counted }: ReturnReportRow,
  units: number,
): Promise<Partial<ReturnReportRow>> {
  const rest = {
    unmatched: unmatched - units,
    costBack: Math.max(0, costBack - units),
    counted: Math.max(0, counted - units),
  };
  await tx.update(returnReports).set(rest).where(eq(returnReports.id, id));
  return rest;
}

/** Takes back the cost of its units, and undoes what the other side had done already. The caller has locked the order. */
export async function reportReturn(
  tx: Transaction,
  report: ReturnReportRow,
  { variantId, orderNumber }: { variantId: string | null; orderNumber: number },
): Promise<void> {
  let [own] = await tx.insert(returnReports).values(report).onConflictDoNothing().returning();
  if (!own) return;
  let { costBack } = own;
  for (const other of await listMatches(tx, own)) {
    const units = Math.min(own.unmatched, other.unmatched);
    if (units === 0) continue;
    const [refund, restock] = own.side === 'refund' ? [own, other] : [other, own];
    costBack -= Math.min(units, refund.costBack);
    await undoRestock(
      tx,
      { variantId, quantity: Math.min(units, refund.counted) },
      { id: idFrom(refund.id, restock.id), happenedAt: refund.at, orderNumber },
    );
    await useUp(tx, other, units);
    own = { ...own, ...(await useUp(tx, own, units)) };
  }
  const at = own.side === 'square' ? own.at : undefined;
  await takeBackCost(tx, { lineId: own.lineId, quantity: costBack, at });
}

interface SquareRestock {
  /** Of Square's order that has the return. */
  returnId: string;
  variationId: string;
  units: number;
  at: Date;
  /** False if they were exchanged for other goods, so that no refund can name them. */
  isRefunded: boolean;
}

/** For units of an online order that she restocked in Square. Safe to repeat. */
export async function recordSquareRestock(
  deps: Deps,
  providerOrderIds: string[],
  { returnId, variationId, units, at, isRefunded }: SquareRestock,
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
  const { id: lineId, orderId, variantId } = found.line;
  const counts = { unmatched: isRefunded ? units : 0, costBack: units, counted: units };
  await transact(deps, async (tx) => {
    const { number: orderNumber } = await lockOrder(tx, orderId);
    await reportReturn(
      tx,
      { id: idFrom(returnId, variationId), lineId, side: 'square', at, ...counts },
      { variantId, orderNumber },
    );
  });
}
