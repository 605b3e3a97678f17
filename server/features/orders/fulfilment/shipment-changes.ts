// Putting a mistaken shipment right, for every order that was in its parcel.

import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import {
  type OrderRow,
  shipmentLines,
  type ShipmentRow,
  shipments,
} from '../../../../db/schema/orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { mailBuyer } from '../mail.ts';
import { amendOrder, reopenOrder } from '../moves.ts';
import { lockOrder, readShipments } from '../queries.ts';
import { changeParcel } from './parcels.ts';
import { byBuyer, describeTracking, readShipped } from './shipment-mail.ts';

/** For the column that searches use. */
export async function trackingNumbersOf(tx: Transaction, { id }: OrderRow): Promise<string | null> {
  return (await readShipments(tx, id)).flatMap((one) => one.trackingNumber ?? []).join(' ') || null;
}

/** Square gets the new number only if its order is still open: a completed one cannot change. */
export async function correctTracking(
  tx: Transaction,
  shipment: ShipmentRow,
  trackingNumber: string | null,
): Promise<void> {
  if (trackingNumber === shipment.trackingNumber) return;
  await tx
    .update(shipments)
    .set({ trackingNumber })
    .where(eq(shipments.parcelId, shipment.parcelId));
  const parcel = await readShipped(tx, shipment.parcelId);
  const note = trackingNumber ? `Tracking changed to ${trackingNumber}` : 'Tracking removed';
  for (const { order } of parcel) {
    await amendOrder(tx, await lockOrder(tx, order.id), note, {
      trackingNumbers: await trackingNumbersOf(tx, order),
    });
  }
  for (const [{ order }] of byBuyer(parcel)) {
    await mailBuyer(tx, order, {
      about: 'tracking',
      subject: `Corrected tracking for order #${order.number}`,
      paragraphs: [
        'Please go by this message instead of the last one.',
        describeTracking(order, trackingNumber),
      ],
    });
  }
}

export function undoShipment(deps: Deps, number: number, shipmentId: string): Promise<void> {
  return changeParcel(deps, number, async (tx, { id, status }) => {
    const mistaken = (await readShipments(tx, id)).find((one) => one.id === shipmentId);
    if (!mistaken) return;
    if (status === 'refunded') {
      throw new ShopError('CONFLICT', 'This order was refunded, so it has nothing to ship');
    }
    const parcel = await readShipped(tx, mistaken.parcelId);
    for (const { order: known, shipment } of parcel) {
      const order = await lockOrder(tx, known.id);
      if (order.status === 'refunded') continue;
      await tx.delete(shipmentLines).where(eq(shipmentLines.shipmentId, shipment.id));
      await tx.delete(shipments).where(eq(shipments.id, shipment.id));
      const note = ['Shipment undone', shipment.trackingNumber].filter(Boolean).join(': ');
      await reopenOrder(tx, order, note, {
        trackingNumbers: await trackingNumbersOf(tx, order),
        wasUnshipped: true,
      });
    }
    for (const [{ order }] of byBuyer(parcel.filter((one) => one.order.status !== 'refunded'))) {
      await mailBuyer(tx, order, {
        about: 'unshipped',
        subject: `Order #${order.number} has not shipped yet`,
        paragraphs: [
          'The message that said it had shipped was a mistake. You will hear again when it does.',
        ],
      });
    }
  });
}
