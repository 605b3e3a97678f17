import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { orderLines, type OrderRow } from '../../../../db/schema/orders.ts';
import { refundLines, type RefundRow } from '../../../../db/schema/refunds.ts';
import { formatCents } from '../../../rules/money.ts';
import { describeLine } from '../lines.ts';
import { mailBuyer } from '../mail.ts';

/** No paragraph for a refund from the dashboard, which does not say what it was for. */
async function itemise(tx: Transaction, refund: RefundRow): Promise<string[]> {
  if (refund.source === 'dashboard') return [];
  if (refund.partOf) {
    return ['It is one part of a refund, since the order was paid in several parts.'];
  }
  const rows = await tx
    .select({ line: orderLines, quantity: refundLines.quantity })
    .from(refundLines)
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(eq(refundLines.refundId, refund.id))
    .orderBy(orderLines.position);
  const items = rows.map(({ line, quantity }) => describeLine({ ...line, quantity }));
  if (refund.shipping > 0) items.push('Postage');
  return items.length > 0 ? [['It is for:', ...items].join('\n')] : [];
}

function describeRoute({ source }: RefundRow): string {
  if (source === 'chargeback') return 'has gone back to you through your chargeback.';
  if (source === 'recorded') return 'has been paid back to you directly, and not to your card.';
  return 'is going back the way it came. Your bank may take a few days to show it.';
}

export async function mailRefund(
  tx: Transaction,
  order: OrderRow,
  refund: RefundRow,
): Promise<void> {
  const amount = formatCents(refund.amount);
  await mailBuyer(tx, order, {
    about: 'refund',
    topic: refund.id,
    subject: `A refund of ${amount} for order #${order.number}`,
    paragraphs: [
      ...(refund.reason ? [refund.reason] : []),
      `${amount} ${describeRoute(refund)}`,
      ...(await itemise(tx, refund)),
      `Refunded so far: ${formatCents(order.refunded)} of ${formatCents(order.total)}.`,
    ],
  });
}
