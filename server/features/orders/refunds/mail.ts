import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { orderLines, type OrderRow } from '../../../../db/schema/orders.ts';
import { refundLines, type RefundRow } from '../../../../db/schema/refunds.ts';
import { formatCents } from '../../../rules/money.ts';
import { describeLine, mailBuyer } from '../mail.ts';

/** No paragraph for a refund from the dashboard, which does not say what it was for. */
async function itemise(tx: Transaction, refund: RefundRow): Promise<string[]> {
  if (refund.external) return [];
  const rows = await tx
    .select({ line: orderLines, quantity: refundLines.quantity })
    .from(refundLines)
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(eq(refundLines.refundId, refund.id))
    .orderBy(orderLines.position);
  const items = rows.map(({ line, quantity }) => describeLine({ ...line, quantity }));
  return [['It is for:', ...items, ...(refund.shipping > 0 ? ['Postage'] : [])].join('\n')];
}

export async function mailRefund(
  tx: Transaction,
  order: OrderRow,
  refund: RefundRow,
): Promise<void> {
  const amount = formatCents(refund.amount);
  await mailBuyer(tx, order, {
    about: 'refund',
    subject: `A refund of ${amount} for order #${order.number}`,
    paragraphs: [
      ...(refund.reason ? [refund.reason] : []),
      refund.elsewhere
        ? `${amount} has been paid back to you directly, and not to your card.`
        : `${amount} is going back the way it came. Your bank may take a few days to show it.`,
      ...(await itemise(tx, refund)),
      `Refunded so far: ${formatCents(order.refunded)} of ${formatCents(order.total)}.`,
    ],
  });
}
