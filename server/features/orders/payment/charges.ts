import { eq } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import {
  type OrderLineRow,
  orderLines,
  type OrderRow,
  orders,
} from '../../../../db/schema/orders.ts';
import type { Charges } from '../../../adapters/payments/payments.ts';
import { netPrice, shareOut, sum } from '../../../rules/pricing.ts';
import { readLines } from '../queries.ts';

/** Each line's tax as Square worked it out. Null unless its figures fit our lines. */
function readLineTaxes(lines: OrderLineRow[], { totals, lineTotals }: Charges): number[] | null {
  const unclaimed = [...lineTotals];
  const taxes = lines.map((line) => {
    const index = unclaimed.findIndex(({ variationId }) => variationId === line.variationId);
    const [theirs] = index < 0 ? [] : unclaimed.splice(index, 1);
    return theirs ? theirs.total - netPrice(line) : -1;
  });
  return taxes.every((tax) => tax >= 0) && sum(taxes) <= totals.tax ? taxes : null;
}

export function isChargedAsStored(order: OrderRow, { totals }: Charges): boolean {
  return (
    totals.total === order.total && totals.tax === order.tax && totals.shipping === order.shipping
  );
}

/** Makes a locked order's totals, and its lines' tax, what the provider charges. */
export async function adoptCharges(
  tx: Transaction,
  order: OrderRow,
  charges: Charges,
): Promise<OrderRow> {
  const { totals } = charges;
  if (isChargedAsStored(order, charges) && !order.taxGuessed) return order;

  const lines = await readLines(tx, order.id);
  const taxes = readLineTaxes(lines, charges) ?? shareOut(totals.tax, lines.map(netPrice));
  for (const [index, { id }] of lines.entries()) {
    await tx.update(orderLines).set({ tax: taxes[index] }).where(eq(orderLines.id, id));
  }
  const changes = { ...totals, taxGuessed: false };
  return only(await tx.update(orders).set(changes).where(eq(orders.id, order.id)).returning());
}
