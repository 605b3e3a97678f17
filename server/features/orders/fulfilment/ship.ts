import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { type OrderRow, shipmentLines, shipments } from '../../../../db/schema/orders.ts';
import type { ChosenLines } from '../../../contract/admin-orders.ts';
import type { BulkShipment, BulkShipmentReply, PartShipment } from '../../../contract/shipments.ts';
import type { Deps } from '../../../platform/deps.ts';
import { badField, ShopError } from '../../../platform/errors.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { isHeldBack } from '../../../rules/order-flags.ts';
import { sum } from '../../../rules/pricing.ts';
import { awaitsRun, mayShip, readAdminLines } from '../lines.ts';
import { amendOrder, moveOrder } from '../moves.ts';
import { readShipments } from '../queries.ts';
import { completeOrderJob } from './complete.ts';
import { changeParcel, isWaiting, meets } from './parcels.ts';
import { correctTracking, trackingNumbersOf } from './shipment-changes.ts';
import { mailShipment } from './shipment-mail.ts';

interface Sending {
  parcelId: string;
  trackingNumber: string | null;
  /** Without it, all that is left. */
  lines?: ChosenLines;
  /** For one that was not marked here. */
  where?: string;
}

/** For a locked, paid order. It stays paid while some of it is left. */
async function recordShipment(
  tx: Transaction,
  order: OrderRow,
  { parcelId, trackingNumber, lines, where }: Sending,
): Promise<OrderRow> {
  const unsent = (await readAdminLines(tx, order)).filter((line) => line.left > 0);
  const left = unsent.map(({ id, left: quantity }) => ({ id, quantity }));
  const here = new Map(unsent.map((line) => [line.id, line.left - line.awaited]));
  const sent = lines ?? left;
  if (sent.length === 0) return order;
  if (lines?.some(({ id, quantity }) => quantity > (here.get(id) ?? 0))) {
    throw new ShopError('CONFLICT', 'That is more than is here to ship. Look at the order again.');
  }
  const { id: shipmentId } = only(
    await tx.insert(shipments).values({ orderId: order.id, parcelId, trackingNumber }).returning(),
  );
  await tx
    .insert(shipmentLines)
    .values(sent.map(({ id, quantity }) => ({ shipmentId, lineId: id, quantity })));

  const units = (some: ChosenLines): number => sum(some.map(({ quantity }) => quantity));
  const isAll = units(sent) === units(left);
  const untracked = order.byLetter ? 'Sent as a letter' : 'Shipped';
  const how = trackingNumber ? `Shipped with tracking ${trackingNumber}` : untracked;
  const note = [how, !isAll && `${units(sent)} of ${units(left)} items`, where]
    .filter(Boolean)
    .join(', ');
  const changes = { trackingNumbers: await trackingNumbersOf(tx, order), isPacking: true };
  // The rest needs a label of its own.
  if (!isAll) return amendOrder(tx, order, note, { ...changes, isLabelled: false });
  await queueJob(tx, completeOrderJob, { orderId: order.id });
  return moveOrder(tx, order, 'shipped', note, changes);
}

/** The caller has locked the order. */
export async function shipFromSquare(
  tx: Transaction,
  order: OrderRow,
  trackingNumber: string | null,
): Promise<OrderRow> {
  const parcelId = randomUUID();
  const shipped = await recordShipment(tx, order, {
    parcelId,
    trackingNumber,
    where: "in Square's dashboard",
  });
  await mailShipment(tx, parcelId);
  return shipped;
}

async function assertShippable(tx: Transaction, order: OrderRow): Promise<void> {
  if (order.status !== 'paid') {
    const why =
      { refunded: 'was refunded', shipped: 'has left already' }[order.status as string] ??
      'has not been paid';
    throw new ShopError('CONFLICT', `This order ${why}, so it cannot be shipped`);
  }
  if (await meets(tx, order, mayShip)) return;
  if (order.onHold) throw new ShopError('CONFLICT', 'This order is on hold. Release it first.');
  throw new ShopError(
    'CONFLICT',
    isHeldBack(order)
      ? 'This order is held back. Deal with its flag first.'
      : 'Everything in this order is refunded, so there is nothing to ship',
  );
}

/** Ships all that is left of an order, and of those that wait in its parcel. Returns their numbers. */
async function shipParcel(
  tx: Transaction,
  order: OrderRow,
  others: OrderRow[],
  trackingNumber: string | null,
): Promise<number[]> {
  await assertShippable(tx, order);
  if (await meets(tx, order, awaitsRun)) {
    throw new ShopError(
      'CONFLICT',
      'This order waits for a pre-order. You can ship its other items as a part.',
    );
  }
  const parcel = [order];
  for (const other of others) if (await isWaiting(tx, other)) parcel.push(other);
  const parcelId = randomUUID();
  for (const one of parcel) await recordShipment(tx, one, { parcelId, trackingNumber });
  await mailShipment(tx, parcelId);
  return parcel.map(({ number }) => number);
}

/** A label belongs to one shipment, so its number coming again is a repeat, and not the rest of the order. */
async function hasLeft(
  tx: Transaction,
  order: OrderRow,
  trackingNumber: string | null,
): Promise<boolean> {
  if (!trackingNumber) return false;
  return (await readShipments(tx, order.id)).some((one) => one.trackingNumber === trackingNumber);
}

function assertTracked({ byLetter }: OrderRow, trackingNumber: string | null): void {
  if (!trackingNumber && !byLetter) {
    throw badField('trackingNumber', 'A parcel needs its tracking number');
  }
}

/** Marks an order shipped, or corrects the tracking number of one that is. */
export function shipOrder(
  deps: Deps,
  number: number,
  trackingNumber: string | null,
): Promise<void> {
  return changeParcel(deps, number, async (tx, order, others) => {
    assertTracked(order, trackingNumber);
    const latest = (await readShipments(tx, order.id)).at(-1);
    if (latest && order.status !== 'paid') {
      await correctTracking(tx, latest, trackingNumber);
    } else if (!(await hasLeft(tx, order, trackingNumber))) {
      await shipParcel(tx, order, others, trackingNumber);
    }
  });
}

export function shipPart(
  deps: Deps,
  number: number,
  { id: parcelId, lines, trackingNumber }: PartShipment,
): Promise<void> {
  return changeParcel(deps, number, async (tx, order, others) => {
    if ((await tx.$count(shipments, eq(shipments.parcelId, parcelId))) > 0) return;
    await assertShippable(tx, order);
    await recordShipment(tx, order, { parcelId, lines, trackingNumber: trackingNumber || null });
    for (const other of others) {
      await amendOrder(tx, other, `Part of order #${number} left ahead of it`, {
        isPacking: true,
        isLabelled: false,
      });
    }
    await mailShipment(tx, parcelId);
  });
}

/** A transaction for each parcel: one that is refused stops no other, and a repeat finishes what a crash left. */
export async function shipOrders(deps: Deps, { orders }: BulkShipment): Promise<BulkShipmentReply> {
  const reply: BulkShipmentReply = { shipped: [], problems: [] };
  for (const { number, trackingNumber: typed } of orders) {
    const trackingNumber = typed || null;
    try {
      const shipped = await changeParcel(deps, number, async (tx, order, others) => {
        const isRepeat = trackingNumber
          ? await hasLeft(tx, order, trackingNumber)
          : order.status === 'shipped';
        return isRepeat ? [] : shipParcel(tx, order, others, trackingNumber);
      });
      reply.shipped.push(...shipped);
    } catch (error) {
      if (!(error instanceof ShopError)) throw error;
      reply.problems.push({ number, message: error.message });
    }
  }
  return reply;
}
