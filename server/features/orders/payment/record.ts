import { eq } from 'drizzle-orm';
import { fromNewRow } from '../../../../db/columns.ts';
import type { Queryable, Transaction } from '../../../../db/connection.ts';
import { checkouts, payments } from '../../../../db/schema/checkouts.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import type { PaidOrder } from '../../../adapters/payments/payments.ts';
import type { Address } from '../../../contract/address.ts';
import type { OrderFlag } from '../../../contract/orders.ts';
import { isAbroad } from '../../../rules/countries.ts';
import { quoteDifferences } from '../../../rules/order-flags.ts';
import { sum } from '../../../rules/pricing.ts';
import { storeFees } from '../../fees/index.ts';
import {
  isRepeatBuyer,
  leftQuotedArea,
  leftTaxedState,
  lockOnePerPerson,
  suggestState,
} from '../../selling/index.ts';
import { variantIdsOf } from '../../stock/index.ts';
import type { Checkout } from '../checkout/queries.ts';
import { findCommissionOf } from '../commissions.ts';
import { closeAtProvider } from '../finish.ts';
import { setFlag } from '../flags.ts';
import { storeIncludedTax } from '../included-tax.ts';
import { mailPaidOrder } from '../mail.ts';
import { canMove } from '../moves.ts';
import { readLines } from '../queries.ts';
import { queuePostageCheck } from '../refunds/rest-postage.ts';
import { adoptCharges } from './charges.ts';
import { markPaid, type Payer } from './mark-paid.ts';

async function flagsFor(
  tx: Transaction,
  order: Checkout,
  shipTo: Address | null,
  amountDiffers: boolean,
): Promise<OrderFlag[]> {
  const { quotedAddress } = order;
  const hasMoved =
    leftQuotedArea(quotedAddress, shipTo) ||
    (await leftTaxedState(tx, order, quotedAddress, shipTo));
  const destination = shipTo ?? quotedAddress;
  const found: (OrderFlag | false | null)[] = [
    amountDiffers && 'amount_differs',
    order.status === 'cancelled' && (await findCommissionOf(tx, order.id)) ? 'stale_quote' : null,
    hasMoved && 'address_changed',
    quoteDifferences(order).length > 0 && 'quote_differs',
    !hasMoved && destination && suggestState(destination) !== undefined && 'state_differs',
  ];
  return found.flatMap((flag) => (flag && !order.dismissedFlags.includes(flag) ? flag : []));
}

/** Abroad, the address and the name are those that were typed here, whatever Square's page says. */
function withTypedRecipient({ quotedAddress, needsParcel }: Checkout, payer: Payer): Payer {
  if (!needsParcel || !quotedAddress || !isAbroad(quotedAddress)) return payer;
  const { name, email, ...shipTo } = quotedAddress;
  return {
    ...payer,
    shipTo,
    buyerName: name || payer.buyerName,
    buyerEmail: email ?? payer.buyerEmail,
  };
}

async function finishCheckout(
  tx: Transaction,
  order: Checkout,
  payer: Payer,
  amount: number,
): Promise<OrderRow> {
  const marked = await markPaid(tx, order, withTypedRecipient(order, payer), {
    type: 'paid',
    amount,
  });
  const variantIds = variantIdsOf(await readLines(tx, order.id));
  await lockOnePerPerson(tx, variantIds);
  const paid = await setFlag(tx, marked, 'repeat_buyer', await isRepeatBuyer(tx, marked));
  if (order.joins) await queuePostageCheck(tx, order.id);
  await mailPaidOrder(tx, paid);
  if (!paid.needsParcel) await closeAtProvider(tx, paid);
  return paid;
}

async function storeFeesOf(
  db: Queryable,
  { id: orderId, mode }: Pick<OrderRow, 'id' | 'mode'>,
  theirs: PaidOrder,
): Promise<void> {
  await storeFees(
    db,
    theirs.payments.map(({ id, fee }) => ({ id, mode, orderId, at: theirs.paidAt, amount: fee })),
  );
}

/** Repeating it changes nothing. */
export async function storePayments(
  db: Queryable,
  order: Pick<OrderRow, 'id' | 'mode'>,
  theirs: PaidOrder,
): Promise<void> {
  await db
    .insert(payments)
    .values(theirs.payments.map(({ id, amount }) => ({ id, amount, orderId: order.id })))
    .onConflictDoUpdate({ target: payments.id, set: fromNewRow(['amount']) });
  await storeFeesOf(db, order, theirs);
}

/** Marks a locked order paid. One that is paid only in part stays unpaid, and is flagged. */
export async function recordPayment(
  tx: Transaction,
  unpaid: Checkout,
  theirs: PaidOrder,
): Promise<void> {
  if (!canMove(unpaid, 'paid')) return;
  const amountPaid = sum(theirs.payments.map(({ amount }) => amount));
  const isPaid = amountPaid >= theirs.totals.total;
  const order = isPaid ? { ...unpaid, ...(await adoptCharges(tx, unpaid, theirs)) } : unpaid;
  const shipTo = order.needsParcel && !isAbroad(order.quotedAddress) ? theirs.shipTo : null;
  const flags = await flagsFor(tx, order, shipTo, amountPaid !== unpaid.total);
  if (!isPaid) {
    await tx.update(orders).set({ flags }).where(eq(orders.id, order.id));
    return storeFeesOf(tx, order, theirs);
  }
  await storePayments(tx, order, theirs);
  await storeIncludedTax(tx, order.id, theirs);
  // What needs no parcel goes to the email that the buyer gave for it, whoever's card paid.
  const buyerEmail = order.needsParcel
    ? (theirs.buyerEmail ?? order.email)
    : (order.email ?? theirs.buyerEmail);
  const client = await findCommissionOf(tx, order.id);
  const payer = {
    ...theirs,
    buyerEmail: client?.email ?? buyerEmail,
    shipTo: shipTo ?? order.quotedAddress,
  };
  await finishCheckout(tx, { ...order, flags }, payer, amountPaid);
}

/** Marks a locked order of $0 paid. It counts against its visitor for as long as a hold would. */
export async function recordFreeOrder(
  tx: Transaction,
  order: Checkout,
  buyer: Omit<Payer, 'paidAt'>,
): Promise<OrderRow> {
  const flags = await flagsFor(tx, order, buyer.shipTo, false);
  const paid = await finishCheckout(tx, { ...order, flags }, { ...buyer, paidAt: new Date() }, 0);
  const { visitor, expiresAt: checkAt } = order;
  await tx.update(checkouts).set({ visitor, checkAt }).where(eq(checkouts.orderId, order.id));
  return paid;
}
