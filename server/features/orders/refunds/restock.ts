// What a completed refund does to stock. The caller has locked the order.

import { and, eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { orderLines, type OrderRow } from '../../../../db/schema/orders.ts';
import { refundLines, type RefundRow } from '../../../../db/schema/refunds.ts';
import { restoreQuestions } from '../../../../db/schema/restores.ts';
import type { Deps } from '../../../platform/deps.ts';
import { idFrom } from '../../../platform/digest.ts';
import { hasTrait, type LineKind } from '../../../rules/line-kinds.ts';
import { idsOf } from '../../../rules/lists.ts';
import { pick } from '../../../rules/pick.ts';
import { readCountedLines } from '../../parcels/index.ts';
import { confirmOwedChanges, lockLines, type Return, returnStock } from '../../stock/index.ts';
import { takeBackCost } from '../costs.ts';
import { without } from '../flags.ts';
import { amendOrder } from '../moves.ts';
import { lowerUnarrived } from '../pre-orders.ts';
import { changeOrder, readLines } from '../queries.ts';
import { reportReturn } from './square-restocks.ts';

/** Of `quantity` refunded units, `costBack` are hers to sell again. */
type RefundedLine = Return & { kind: LineKind; costBack: number };

async function giveBack(
  tx: Transaction,
  { number: orderNumber }: OrderRow,
  line: RefundedLine,
  refund: Pick<RefundRow, 'id' | 'source' | 'restock' | 'createdAt'>,
): Promise<void> {
  const { lineId, variantId, quantity, unarrived, costBack } = line;
  const { source, restock, createdAt: at } = refund;
  const counted = hasTrait(line, 'holdsStock')
    ? await returnStock(tx, line, { orderNumber, restock, happenedAt: at })
    : 0;
  await lowerUnarrived(tx, lineId, unarrived);
  // Square restocks only its own products, and only with a refund that is made there.
  if (source === 'shop' || !line.variationId) {
    return takeBackCost(tx, { lineId, quantity: costBack });
  }
  const id = line.id ?? idFrom(refund.id, lineId, 'unnamed');
  await reportReturn(
    tx,
    { id, lineId, side: 'refund', at, unmatched: quantity, costBack, counted },
    { variantId, orderNumber },
  );
}

export async function restockRefund(
  tx: Transaction,
  order: OrderRow,
  refund: RefundRow,
): Promise<void> {
  const lines = await tx
    .select({
      ...pick(refundLines, ['id', 'lineId', 'quantity', 'shipped', 'unarrived']),
      ...pick(orderLines, ['kind', 'variantId', 'variationId']),
    })
    .from(refundLines)
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(eq(refundLines.refundId, refund.id));
  const { kind, subject } = restoreQuestions;
  const isAsked = and(eq(kind, 'refund'), eq(subject, refund.id));
  const isRecovered = (await tx.$count(restoreQuestions, isAsked)) > 0;
  await lockLines(tx, lines);
  for (const line of lines) {
    // A pre-order that had not come is hers to sell again, whether or not she restocks.
    const costBack = refund.restock ? line.quantity : line.unarrived;
    // If it was restocked before the restore, Square's count has those units already.
    const restock = refund.restock && !(isRecovered && line.variationId);
    await giveBack(tx, order, { ...line, costBack }, { ...refund, restock });
  }
}

/** For an order that has just been refunded whole. A refund from Square's dashboard names none of its units. */
export async function releaseUnnamedUnits(
  tx: Transaction,
  order: OrderRow,
  { id }: RefundRow,
): Promise<void> {
  await lockLines(tx, await readLines(tx, order.id));
  const lines = (await readCountedLines(tx, [order.id]))
    .filter(({ left }) => left > 0)
    .map((line) => ({
      ...pick(line, ['kind', 'variantId', 'variationId']),
      lineId: line.id,
      quantity: line.left,
      shipped: 0,
      unarrived: line.awaited,
      costBack: line.awaited,
    }));
  const refund = { id, source: 'dashboard', restock: false, createdAt: new Date() } as const;
  for (const line of lines) await giveBack(tx, order, line, refund);
}

/** The owner's yes to the question that the flag `restock_unsure` asks. */
export async function confirmRestock(deps: Deps, number: number): Promise<void> {
  await changeOrder(deps, number, async (tx, order) => {
    if (!order.flags.includes('restock_unsure')) return;
    await confirmOwedChanges(tx, idsOf(await readLines(tx, order.id)));
    const flags = without(order.flags, 'restock_unsure');
    await amendOrder(tx, order, { type: 'restock_confirmed' }, { flags });
  });
}
