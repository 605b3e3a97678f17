// A tax that Square counts as included in its prices changes nothing that the buyer pays or gets back.
// It is kept beside those amounts, for the books and the tax file. The caller has locked the order.

import { eq, inArray } from 'drizzle-orm';
import type { Transaction } from '../../../db/connection.ts';
import { orderLines, type OrderRow, orders } from '../../../db/schema/orders.ts';
import { refundLines, type RefundRow, refunds } from '../../../db/schema/refunds.ts';
import type { Charges } from '../../adapters/payments/payments.ts';
import { idsOf } from '../../rules/lists.ts';
import { netPrice, shareOut, sum } from '../../rules/pricing.ts';
import { forGoods } from '../../rules/refund-amounts.ts';
import { readLines, readRefunds } from './queries.ts';
import { firstPartId } from './refunds/parts.ts';

/** Square says what is in the prices of its own products. The other lines have had theirs since checkout. */
export async function storeIncludedTax(
  tx: Transaction,
  orderId: string,
  { includedTax = 0, lineTotals }: Charges,
): Promise<void> {
  const lines = await readLines(tx, orderId);
  const theirs = lines.map(({ variationId, tax: added }) => {
    const found = lineTotals.find((line) => variationId && line.variationId === variationId);
    return Math.max(0, (found?.tax ?? 0) - added);
  });
  const shares = shareOut(includedTax, sum(theirs) > 0 ? theirs : lines.map(netPrice));
  for (const [index, { id }] of lines.entries()) {
    if (!shares[index]) continue;
    await tx.update(orderLines).set({ includedTax: shares[index] }).where(eq(orderLines.id, id));
  }
  const all = sum(lines.map((line, index) => shares[index] || line.includedTax));
  if (all > 0) await tx.update(orders).set({ includedTax: all }).where(eq(orders.id, orderId));
}

/** How much of each cent is tax, in the lines that these refunds name, or else in the whole order. */
async function readTaxShare(tx: Transaction, order: OrderRow, parts: RefundRow[]): Promise<number> {
  const named = await tx
    .select({ line: orderLines, units: refundLines.quantity })
    .from(refundLines)
    .innerJoin(orderLines, eq(orderLines.id, refundLines.lineId))
    .where(inArray(refundLines.refundId, idsOf(parts)));
  const worth = sum(named.map(({ line, units }) => (netPrice(line) * units) / line.quantity));
  if (worth === 0) return order.includedTax / order.subtotal;
  return sum(named.map(({ line, units }) => (line.includedTax * units) / line.quantity)) / worth;
}

/** For a completed refund. The one that returns the last of the goods takes all that is left. */
export async function refundIncludedTax(
  tx: Transaction,
  order: OrderRow,
  refundId: string,
): Promise<void> {
  if (order.includedTax === 0) return;
  const all = await readRefunds(tx, order.id);
  const completed = all.filter(({ status }) => status === 'completed');
  const refund = completed.find(({ id }) => id === refundId);
  if (!refund) return;
  const others = completed.filter((other) => other !== refund);
  const left = order.includedTax - sum(others.map(({ includedTax }) => includedTax));
  const parts = all.filter((part) => firstPartId(part) === firstPartId(refund));
  const isLast = sum(completed.map(forGoods)) >= order.subtotal;
  const share = isLast ? 1 : await readTaxShare(tx, order, parts);
  const includedTax = Math.min(left, Math.round(forGoods(refund) * share));
  await tx.update(refunds).set({ includedTax }).where(eq(refunds.id, refundId));
}
