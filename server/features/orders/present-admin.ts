import { eq, inArray } from 'drizzle-orm';
import { only, type Queryable } from '../../../db/connection.ts';
import { orderHistory } from '../../../db/schema/orders.ts';
import { type RefundLineRow, refundLines, type RefundRow } from '../../../db/schema/refunds.ts';
import type { AdminOrder, AdminRefund } from '../../contract/admin-orders.ts';
import { idsOf } from '../../rules/lists.ts';
import { pick } from '../../rules/pick.ts';
import { awaitsRun } from './lines.ts';
import { presentShipments } from './present.ts';
import { findOrderByNumber, readLinkedOrder, readRefunds } from './queries.ts';
import type { Deps } from '../../platform/deps.ts';
import { readSharedParcel } from '../selling/index.ts';
import { findCombinable } from './fulfilment/combine.ts';
import { isWaiting, meets } from './fulfilment/parcels.ts';
import { presentParcels } from './fulfilment/to-ship.ts';
import { listMails } from './resend.ts';
import { readSettings } from '../settings/index.ts';
import type { BaseCall } from '../../platform/api/handlers.ts';

function restockState(refund: RefundRow, lines: RefundLineRow[]): AdminRefund['restock'] {
  if (!refund.restock || refund.status === 'failed') return 'no';
  if (lines.some(({ restockDoubt }) => restockDoubt === 'asked')) return 'unsure';
  const due = refund.status !== 'completed' || lines.some(({ restockDue }) => restockDue);
  return due ? 'waiting' : 'done';
}

async function presentRefunds(db: Queryable, orderId: string): Promise<AdminRefund[]> {
  const refunds = await readRefunds(db, orderId);
  const ids = idsOf(refunds);
  const allLines = await db.select().from(refundLines).where(inArray(refundLines.refundId, ids));
  return refunds.map((refund) => {
    const lines = allLines.filter(({ refundId }) => refundId === refund.id);
    return {
      ...pick(refund, ['id', 'status', 'external', 'elsewhere', 'amount', 'shipping', 'tax']),
      lines: lines.map(({ lineId, quantity }) => ({ id: lineId, quantity })),
      restock: restockState(refund, lines),
      createdAt: refund.createdAt.toISOString(),
    };
  });
}

export async function readAdminOrder(deps: Deps, number: number): Promise<AdminOrder> {
  const { db } = deps;
  const order = await findOrderByNumber(db, number);
  const refunds = await presentRefunds(db, order.id);
  const parcel = await readSharedParcel(db, order);
  const history = await db
    .select()
    .from(orderHistory)
    .where(eq(orderHistory.orderId, order.id))
    .orderBy(orderHistory.id);
  return {
    ...only(await presentParcels(db, await readSettings(deps), [[order]])),
    otherNumbers: parcel.flatMap((other) => (other.id === order.id ? [] : other.number)),
    onHold: order.onHold,
    addsTo: (await readLinkedOrder(db, order.addsTo))?.number ?? null,
    replaces: (await readLinkedOrder(db, order.replaces))?.number ?? null,
    combinable: await findCombinable(db, order),
    mails: (await listMails(db, order)).map((mail) => pick(mail, ['key', 'label'])),
    ...pick(order, ['token', 'status', 'flags', 'subtotal', 'shipping', 'tax', 'total']),
    ...pick(order, ['refunded', 'buyerEmail', 'quotedAddress', 'weight', 'discount', 'deals']),
    ...pick(order, ['quotedShipping', 'quotedTax', 'refundsBlocked']),
    ...(await presentShipments(db, order)),
    waitsToShip: await isWaiting(db, order),
    awaitsRun: await meets(db, order, awaitsRun),
    refunds,
    refunding: refunds.some(({ status }) => status === 'requested' || status === 'pending'),
    history: history.map(({ note, at }) => ({ note, at: at.toISOString() })),
  };
}

/** A handler that changes an order, and answers with the order as it then is. */
export function changing<Call extends BaseCall & { params: { number: number } }>(
  change: (call: Call) => Promise<void>,
): (call: Call) => Promise<AdminOrder> {
  return async (call) => {
    await change(call);
    return readAdminOrder(call.deps, call.params.number);
  };
}
