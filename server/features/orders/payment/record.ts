import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import type { Payment } from '../../../adapters/payments/payments.ts';
import type { Address } from '../../../contract/address.ts';
import type { OrderFlag } from '../../../contract/orders.ts';
import { formatCents } from '../../../rules/money.ts';
import { queueCatalogSync } from '../../catalog/index.ts';
import { leftTaxedState } from '../../selling/index.ts';
import { mailPaidOrder } from '../mail.ts';
import { canMove, moveOrder } from '../moves.ts';

/** The pay page lets the buyer edit the address while the postage stays as quoted. */
function leftQuotedArea(shipTo: Address | null, quoted: Address | null): boolean {
  if (!shipTo) return false;
  const otherZip = quoted !== null && shipTo.zip.slice(0, 5) !== quoted.zip.slice(0, 5);
  return shipTo.country !== 'US' || otherZip;
}

async function flagsFor(tx: Transaction, order: OrderRow, payment: Payment): Promise<OrderFlag[]> {
  const flags: OrderFlag[] = [];
  if (payment.amountPaid !== order.total) flags.push('amount_differs');
  const { shipTo } = payment;
  if (leftQuotedArea(shipTo, order.quotedAddress) || (await leftTaxedState(tx, order, shipTo))) {
    flags.push('address_changed');
  }
  return flags.filter((flag) => !order.dismissedFlags.includes(flag));
}

/** Marks a locked order paid. One that is paid only in part stays unpaid, and is flagged. */
export async function recordPayment(
  tx: Transaction,
  order: OrderRow,
  payment: Payment,
): Promise<OrderRow> {
  if (!canMove(order, 'paid')) return order;
  const flagged = { ...order, flags: await flagsFor(tx, order, payment) };
  if (payment.amountPaid < payment.totals.total) {
    await tx.update(orders).set({ flags: flagged.flags }).where(eq(orders.id, order.id));
    return flagged;
  }

  const { id, totals, amountPaid, paidAt, buyerName, buyerEmail, shipTo } = payment;
  const paid = await moveOrder(tx, flagged, 'paid', `Paid ${formatCents(amountPaid)}`, {
    ...totals,
    paymentId: id,
    paidAt,
    buyerName,
    buyerEmail,
    shipTo: shipTo ?? order.quotedAddress,
  });
  // Square may have counted the sale already, and until a sync sees that it is subtracted twice.
  if (order.mode !== 'demo') await queueCatalogSync(tx);
  await mailPaidOrder(tx, paid);
  return paid;
}
