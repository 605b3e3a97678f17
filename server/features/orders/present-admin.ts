import { eq } from 'drizzle-orm';
import { only, type Queryable } from '../../../db/connection.ts';
import { commissions } from '../../../db/schema/commissions.ts';
import { orderHistory, orderLines, type OrderRow, orders } from '../../../db/schema/orders.ts';
import type { AdminOrder, AdminShipment } from '../../contract/admin-orders.ts';
import type { BaseCall } from '../../platform/api/handlers.ts';
import type { Deps } from '../../platform/deps.ts';
import { pick } from '../../rules/pick.ts';
import {
  awaitsRun,
  findCombinable,
  isShipped,
  obstacleOf,
  planUndo,
  presentLabels,
  readCountedLines,
  readParcelsOf,
  type ShippedParcel,
  waitingOne,
} from '../parcels/index.ts';
import { readSettings } from '../settings/index.ts';
import { presentToOwner } from './downloads/present.ts';
import { readFlagFacts } from './flag-facts.ts';
import { wasDisputed } from './payment/disputes.ts';
import { describeEntry } from './history.ts';
import { presentPacking } from './present-packing.ts';
import { describeLatest, presentShipment } from './present.ts';
import { findOrderByNumber, readLinkedOrder } from './queries.ts';
import { presentRefunds } from './refunds/present.ts';
import { listMails, presentOutbox } from './resend.ts';

async function presentAdminShipment(
  db: Queryable,
  order: OrderRow,
  parcel: ShippedParcel,
): Promise<AdminShipment> {
  const { returning, refusal } = await planUndo(db, parcel);
  return {
    ...(await presentShipment(order, parcel)),
    contents: parcel.orders.flatMap(({ number, lines }) =>
      lines.map((line) => ({
        ...pick(line, ['id', 'name', 'variantName', 'imageUrl']),
        quantity: line.units,
        number,
      })),
    ),
    undo: { numbers: returning.map(({ number }) => number), refusal: refusal?.message ?? null },
  };
}

async function presentHistory(db: Queryable, orderId: string): Promise<AdminOrder['history']> {
  const rows = await db
    .select()
    .from(orderHistory)
    .where(eq(orderHistory.orderId, orderId))
    .orderBy(orderHistory.id);
  return rows.map(({ entry, at }) => ({
    type: entry.type,
    note: describeEntry(entry),
    at: at.toISOString(),
  }));
}

async function readCommissionNumber(db: Queryable, orderId: string): Promise<number | null> {
  const [row] = await db
    .select({ number: commissions.number })
    .from(orderLines)
    .innerJoin(commissions, eq(commissions.id, orderLines.commissionId))
    .where(eq(orderLines.orderId, orderId));
  return row?.number ?? null;
}

export async function readAdminOrder(deps: Deps, number: number): Promise<AdminOrder> {
  const { db } = deps;
  const order = await findOrderByNumber(db, number);
  const standing = only(
    await db
      .select({ obstacle: obstacleOf(db), awaitsRun: awaitsRun(db) })
      .from(orders)
      .where(eq(orders.id, order.id)),
  );
  const lines = await readCountedLines(db, [order.id]);
  const parcels = await readParcelsOf(db, order);
  const waiting = waitingOne(parcels);
  const shipments = await Promise.all(
    parcels.filter(isShipped).map((one) => presentAdminShipment(db, order, one)),
  );
  const refunds = await presentRefunds(db, order);
  const others =
    waiting?.orders.filter(({ id, status }) => id !== order.id && status === 'paid') ?? [];
  return {
    ...presentPacking(await readSettings(deps), parcels.at(-1), [{ ...order, lines }]),
    ...pick(order, ['token', 'status', 'subtotal', 'total', 'refunded', 'buyerEmail']),
    // What has left has no weight to ship, so it keeps the one that it was priced for.
    ...(order.status !== 'paid' && { weight: order.weight }),
    ...pick(order, ['discount', 'tip', 'deals', 'needsParcel']),
    ...(await readFlagFacts(db, order)),
    ...standing,
    wasDisputed: wasDisputed(order),
    buyerName: order.buyerName,
    waitsToShip: standing.obstacle === null,
    otherNumbers: others.map((other) => other.number),
    onHold: parcels.at(-1)?.onHold ?? false,
    addsTo: (await readLinkedOrder(db, order.addsTo))?.number ?? null,
    replaces: (await readLinkedOrder(db, order.replaces))?.number ?? null,
    commission: await readCommissionNumber(db, order.id),
    combinable: waiting && standing.obstacle === null ? await findCombinable(db, waiting) : [],
    mails: (await listMails(db, order, parcels)).map((mail) => pick(mail, ['key', 'label'])),
    outbox: await presentOutbox(deps, order, parcels),
    shipments,
    ...describeLatest(shipments),
    labels: parcels.flatMap(presentLabels),
    refunds,
    refunding: refunds.some(({ status }) => status === 'requested' || status === 'pending'),
    downloads: await presentToOwner(deps, order),
    history: await presentHistory(db, order.id),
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
