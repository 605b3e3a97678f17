import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import type { Payment } from '../../../adapters/payments/payments.ts';
import type { Address } from '../../../contract/address.ts';
import type { OrderFlag } from '../../../contract/orders.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { formatCents } from '../../../rules/money.ts';
import { FLAG_LABELS, quoteDifferences } from '../../../rules/order-flags.ts';
import { isRepeatBuyer, leftTaxedState, suggestState } from '../../selling/index.ts';
import { mailPaidOrder } from '../mail.ts';
import { amendOrder, canMove, moveOrder } from '../moves.ts';
import { readLines } from '../queries.ts';
import { adjustSquareCountsJob } from '../square-counts.ts';
import { adoptCharges } from './charges.ts';
import { joinParcel } from '../fulfilment/combine.ts';

/** The pay page lets the buyer edit the address while the postage stays as quoted. */
function leftQuotedArea(shipTo: Address | null, quoted: Address | null): boolean {
  if (!shipTo) return false;
  const otherZip = quoted !== null && shipTo.zip.slice(0, 5) !== quoted.zip.slice(0, 5);
  return shipTo.country !== 'US' || otherZip;
}

async function flagsFor(
  tx: Transaction,
  order: OrderRow,
  shipTo: Address | null,
  amountDiffers: boolean,
): Promise<OrderFlag[]> {
  const hasMoved =
    leftQuotedArea(shipTo, order.quotedAddress) || (await leftTaxedState(tx, order, shipTo));
  const destination = shipTo ?? order.quotedAddress;
  const found: (OrderFlag | false | null)[] = [
    amountDiffers && 'amount_differs',
    hasMoved && 'address_changed',
    quoteDifferences(order).length > 0 && 'quote_differs',
    !hasMoved && destination && suggestState(destination) !== undefined && 'state_differs',
  ];
  return found.flatMap((flag) => (flag && !order.dismissedFlags.includes(flag) ? flag : []));
}

type Buyer = Pick<OrderRow, 'buyerName' | 'buyerEmail' | 'shipTo'>;

async function markPaid(
  tx: Transaction,
  order: OrderRow,
  note: string,
  changes: Buyer & Pick<OrderRow, 'paidAt' | 'paymentId'>,
): Promise<OrderRow> {
  const joined = order.addsTo
    ? await joinParcel(tx, order, order.addsTo, changes.buyerEmail)
    : { order, changes: {} };
  const moved = await moveOrder(tx, joined.order, 'paid', note, { ...changes, ...joined.changes });
  const paid = (await isRepeatBuyer(tx, moved, await readLines(tx, order.id)))
    ? await amendOrder(tx, moved, `Flagged: ${FLAG_LABELS.repeat_buyer}`, {
        flags: [...moved.flags, 'repeat_buyer'],
      })
    : moved;
  await mailPaidOrder(tx, paid);
  return paid;
}

/** Marks a locked order paid. One that is paid only in part stays unpaid, and is flagged. */
export async function recordPayment(
  tx: Transaction,
  unpaid: OrderRow,
  payment: Payment,
): Promise<OrderRow> {
  if (!canMove(unpaid, 'paid')) return unpaid;
  const { id: paymentId, totals, amountPaid, paidAt, buyerName, buyerEmail, shipTo } = payment;
  const isPaid = amountPaid >= totals.total;
  const order = isPaid ? await adoptCharges(tx, unpaid, payment) : unpaid;
  const flags = await flagsFor(tx, order, shipTo, amountPaid !== unpaid.total);
  if (!isPaid) {
    await tx.update(orders).set({ flags }).where(eq(orders.id, order.id));
    return { ...order, flags };
  }
  const buyer = { buyerName, buyerEmail, shipTo: shipTo ?? order.quotedAddress };
  const note = `Paid ${formatCents(amountPaid)}`;
  return markPaid(tx, { ...order, flags }, note, { ...buyer, paymentId, paidAt });
}

/** Marks a locked order of $0 paid. It counts against its visitor for as long as a hold would. */
export async function recordFreeOrder(
  tx: Transaction,
  order: OrderRow,
  buyer: Buyer,
): Promise<OrderRow> {
  const flags = await flagsFor(tx, order, buyer.shipTo, false);
  const changes = { ...buyer, paymentId: null, paidAt: new Date() };
  const paid = await markPaid(tx, { ...order, flags }, 'Nothing to pay', changes);
  const { visitor, expiresAt: checkAt } = order;
  await tx.update(orders).set({ visitor, checkAt }).where(eq(orders.id, order.id));
  await queueJob(tx, adjustSquareCountsJob, null);
  return paid;
}
