// A refund is stored, and its units and its money claimed, before Square is asked for it.

import { randomUUID } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import { refundLines, type RefundRow, refunds } from '../../../../db/schema/refunds.ts';
import type { RefundSource } from '../../../contract/orders.ts';
import type { RefundRequest } from '../../../contract/refunds.ts';
import { ShopError } from '../../../platform/errors.ts';
import { linesWith } from '../../../rules/line-kinds.ts';
import { formatCents } from '../../../rules/money.ts';
import {
  leftToRefund,
  postageLeft,
  priceRefund,
  type RefundAmounts,
  sumChargedBack,
  takePart,
} from '../../../rules/refund-amounts.ts';
import { sumLostChargebacks } from '../../fees/index.ts';
import { readObstacle } from '../../parcels/index.ts';
import { addHistory } from '../history.ts';
import { lockOrder, readPayments, readRefunds } from '../queries.ts';
import { firstPartId, type Part, readOwedParts, shareAmongPayments } from './parts.ts';
import { readUnexplained } from './purpose.ts';
import { queuePostageCheck } from './rest-postage.ts';
import { completeRefund } from './settle.ts';
import { chooseUnits, lockRefundableLines, type RefundedUnits } from './units.ts';

export type Intent = RefundRequest & {
  /** For the buyer, when the shop refunds by itself. */
  reason?: string;
  /** In cents: this much, with its share of the tax, and for no line. */
  bareAmount?: number;
};

interface Priced {
  amounts: RefundAmounts;
  units: RefundedUnits[];
  /** The failed part that this sends again. */
  retried?: RefundRow;
}

async function priceChoice(
  tx: Transaction,
  order: OrderRow,
  earlier: RefundRow[],
  intent: Intent,
): Promise<Priced> {
  const refundable = { ...order, lines: await lockRefundableLines(tx, order), refunds: earlier };
  const units = chooseUnits(refundable.lines, intent.lines);
  const left = leftToRefund(refundable);
  if (intent.postage && postageLeft(refundable) === 0) {
    throw new ShopError('ALREADY_REFUNDED', 'There is no postage left to refund');
  }
  // Refunding a download that was free moves no money, and still ends its access.
  const endsFiles =
    order.status !== 'refunded' &&
    linesWith('hasFiles', refundable.lines).some(({ id }) =>
      units.some(({ lineId }) => lineId === id),
    );
  const isSpent = left.amount === 0 && order.total > 0 && !endsFiles;
  if (isSpent && (await readObstacle(tx, order.id)) === 'refunded') {
    throw new ShopError('ALREADY_REFUNDED', 'That leaves no money to refund');
  }
  const amounts = intent.bareAmount
    ? takePart(left, intent.bareAmount)[0]
    : priceRefund(refundable, intent);
  // All that is left cannot be refunded twice, so she needs to explain nothing first.
  const isSafe = !intent.reason && amounts.amount === left.amount;
  if (!isSafe && (await readUnexplained(tx, order, earlier)).length > 0) {
    throw new ShopError(
      'REFUND_UNEXPLAINED',
      "Say first what the refund in Square's dashboard was for, so that nothing is refunded twice.",
    );
  }
  return { amounts, units };
}

async function priceRetry(
  tx: Transaction,
  order: OrderRow,
  earlier: RefundRow[],
  failedId: string,
): Promise<Priced> {
  const amounts = (await readOwedParts(tx, order, earlier)).get(failedId);
  if (!amounts) throw new ShopError('ALREADY_REFUNDED', 'That is no longer owed');
  return { amounts, units: [], retried: earlier.find(({ id }) => id === failedId) };
}

async function splitByPayment(
  tx: Transaction,
  order: OrderRow,
  earlier: RefundRow[],
  amounts: RefundAmounts,
): Promise<Part[]> {
  const paid = await readPayments(tx, order.id);
  if (paid.some(({ state }) => state === 'blocked')) {
    throw new ShopError(
      'REFUNDS_BLOCKED',
      'Square takes no more refunds of this payment. Pay the buyer back another way, and record that here.',
    );
  }
  return shareAmongPayments(amounts, paid, earlier);
}

export function sourceOf({ chargeback, elsewhere }: Intent): RefundSource {
  if (chargeback) return 'chargeback';
  return elsewhere ? 'recorded' : 'shop';
}

/** The record of a lost chargeback counts as no more money, so it may not exceed what the bank took. */
async function assertChargedBack(
  tx: Transaction,
  orderId: string,
  earlier: RefundRow[],
  amount: number,
): Promise<void> {
  const left = (await sumLostChargebacks(tx, orderId)) - sumChargedBack(earlier);
  if (left > 0 && amount <= left) return;
  throw new ShopError(
    'NOT_CHARGED_BACK',
    left > 0
      ? `Only ${formatCents(left)} of the chargeback is left to record. Choose less, or leave it: the books count it already.`
      : 'This order has no lost chargeback left to record. If yours is undecided, wait for the bank.',
  );
}

/** Under the order's lock. Returns the rows that are for Square to pay out. */
export async function recordIntent(
  tx: Transaction,
  orderId: string,
  intent: Intent,
): Promise<RefundRow[]> {
  const order = await lockOrder(tx, orderId);
  const earlier = await readRefunds(tx, orderId);
  if (earlier.some(({ id }) => id === intent.id)) return [];
  if (earlier.length !== intent.refundsSeen) {
    throw new ShopError(
      'REFUNDS_CHANGED',
      'This order has had another refund since you opened it. Look again before refunding more.',
    );
  }
  const { amounts, units, retried } = intent.retry
    ? await priceRetry(tx, order, earlier, intent.retry)
    : await priceChoice(tx, order, earlier, intent);
  const source = sourceOf(intent);
  if (source === 'chargeback') await assertChargedBack(tx, orderId, earlier, amounts.amount);
  const isLocal = source !== 'shop' || amounts.amount === 0;
  const parts = isLocal
    ? [{ ...amounts, paymentId: null }]
    : await splitByPayment(tx, order, earlier, amounts);
  // An earlier refund may have failed since, which leaves more to give back.
  if (intent.amount !== undefined && intent.amount !== amounts.amount) {
    const message = `That now comes to ${formatCents(amounts.amount)}. Look again before refunding.`;
    throw new ShopError('REFUNDS_CHANGED', message);
  }

  const shared = {
    orderId,
    status: 'requested',
    source,
    reason: intent.reason,
    restock: retried?.restock ?? (intent.restock && units.length > 0),
    // After this request has given up, so that the sweep never sends beside it.
    checkAt: sql`now() + interval '15 seconds'`,
  } as const;
  const firstId = retried ? firstPartId(retried) : intent.id;
  const rows = parts.map((part, index) => {
    const id = index === 0 ? intent.id : randomUUID();
    return { ...shared, ...part, id, partOf: id === firstId ? null : firstId };
  });
  const stored = await tx.insert(refunds).values(rows).onConflictDoNothing().returning();
  const refund = stored.find(({ id }) => id === intent.id);
  if (!refund) throw new ShopError('ID_TAKEN', "That id belongs to another order's refund");
  for (const line of units) await tx.insert(refundLines).values({ ...line, refundId: refund.id });
  if (retried) {
    await tx.update(refunds).set({ retriedBy: refund.id }).where(eq(refunds.id, retried.id));
  }

  if (isLocal) {
    await completeRefund(tx, order, refund, new Date());
  } else {
    await addHistory(tx, order, { type: 'refund_started', amount: amounts.amount, source: 'shop' });
  }
  await queuePostageCheck(tx, orderId);
  return isLocal ? [] : stored;
}
