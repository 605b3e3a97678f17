import { and, eq, inArray, sql } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { orderLines, orders } from '../../../../db/schema/orders.ts';
import { refundLines, refunds } from '../../../../db/schema/refunds.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { queueJob, scheduledJob } from '../../../platform/jobs.ts';
import { watchService } from '../../../platform/outages.ts';
import { queueCatalogSync } from '../../catalog/index.ts';
import { returnStock } from '../../stock/index.ts';

const TIMEOUT_MS = 30_000;

/** Square refuses a time that is more than a day old. */
const SENT_AT = sql`case when ${refundLines.restockSentAt} > now() - interval '23 hours'
  then ${refundLines.restockSentAt} else now() end`;

/** The shop's own counts rise at once. Square's rise only at Square, and come back by a sync. */
export async function restockRefund(tx: Transaction, refundId: string): Promise<void> {
  const lines = await tx
    .select({ id: refundLines.id, quantity: refundLines.quantity, variantId: orderLines.variantId })
    .from(refundLines)
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(eq(refundLines.refundId, refundId));
  const dueIds = (await returnStock(tx, lines)).map(({ id }) => id);
  await tx.update(refundLines).set({ restockDue: true }).where(inArray(refundLines.id, dueIds));
  await queueJob(tx, restockSquareJob, null);
}

/**
 * Adds refunded units to Square's counts. A line waits until Square has counted its sale: before
 * that its units are still in the count, and Square's till would sell them twice.
 */
export async function restockSquare(deps: Deps, stopping?: AbortSignal): Promise<void> {
  const { db, payments } = deps;
  const due = await db
    .select({
      id: refundLines.id,
      quantity: refundLines.quantity,
      variationId: sql<string>`${orderLines.variationId}`,
      refundedAt: refunds.createdAt,
    })
    .from(refundLines)
    .innerJoin(refunds, eq(refunds.id, refundLines.refundId))
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .innerJoin(orders, eq(orders.id, refunds.orderId))
    .where(
      and(
        sql`${refundLines.restockDue}`,
        eq(orderLines.uncounted, false),
        eq(orders.mode, payments.mode),
      ),
    );

  for (const line of due) {
    const isLine = eq(refundLines.id, line.id);
    const { sentAt } = only(
      await db
        .update(refundLines)
        .set({ restockSentAt: SENT_AT })
        .where(isLine)
        .returning({ sentAt: sql`${refundLines.restockSentAt}`.mapWith(refunds.createdAt) }),
    );
    const sent = await watchService(deps, 'Square restock', () =>
      payments.restock({ ...line, sentAt }, deadline(TIMEOUT_MS, stopping)),
    ).then(
      () => true,
      // It stays due, and must not hold up the others.
      () => false,
    );
    if (!sent) continue;
    await db.update(refundLines).set({ restockDue: false }).where(isLine);
    await queueCatalogSync(db);
  }
}

export const restockSquareJob = scheduledJob('restock_square', '* * * * *', restockSquare);
