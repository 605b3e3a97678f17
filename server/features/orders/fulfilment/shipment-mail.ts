import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import {
  orderLines,
  type OrderRow,
  orders,
  shipmentLines,
  type ShipmentRow,
  shipments,
} from '../../../../db/schema/orders.ts';
import { groupBy } from '../../../rules/lists.ts';
import { trackingUrl } from '../../../rules/shipping.ts';
import { loadSettings, phrasesOf } from '../../settings/index.ts';
import { describeLine, mailBuyer } from '../mail.ts';

export interface Shipped {
  order: OrderRow;
  shipment: ShipmentRow;
}

export function describeTracking({ byLetter }: OrderRow, trackingNumber: string | null): string {
  if (trackingNumber) return `Tracking number: ${trackingNumber}\n${trackingUrl(trackingNumber)}`;
  return byLetter
    ? 'It travels as a stamped letter, so it has no tracking number.'
    : 'It has no tracking number.';
}

export function readShipped(tx: Transaction, parcelId: string): Promise<Shipped[]> {
  return tx
    .select({ order: orders, shipment: shipments })
    .from(shipments)
    .innerJoin(orders, eq(orders.id, shipments.orderId))
    .where(eq(shipments.parcelId, parcelId))
    .orderBy(orders.number);
}

/** Grouped by email, so that someone with two orders in a parcel hears of it once. */
export function byBuyer(parcel: Shipped[]): [Shipped, ...Shipped[]][] {
  return [...groupBy(parcel, ({ order }) => order.buyerEmail?.toLowerCase() ?? '').values()];
}

async function describePart(tx: Transaction, { id }: ShipmentRow): Promise<string> {
  const rows = await tx
    .select({ line: orderLines, quantity: shipmentLines.quantity })
    .from(shipmentLines)
    .innerJoin(orderLines, eq(orderLines.id, shipmentLines.lineId))
    .where(eq(shipmentLines.shipmentId, id))
    .orderBy(orderLines.position);
  return [
    'This parcel holds these, and the rest will follow:',
    ...rows.map(({ line, quantity }) => describeLine({ ...line, quantity })),
  ].join('\n');
}

export async function mailShipped(
  tx: Transaction,
  { order, shipment }: Shipped,
  others: Shipped[] = [],
): Promise<void> {
  const isPart = order.status === 'paid';
  await mailBuyer(tx, order, {
    about: 'shipped',
    subject: `${isPart ? 'Part of order' : 'Order'} #${order.number} has shipped`,
    paragraphs: [
      isPart ? await describePart(tx, shipment) : phrasesOf(await loadSettings(tx)).shippedMail,
      ...others.map((other) => `Order #${other.order.number} is in the same parcel.`),
      describeTracking(order, shipment.trackingNumber),
    ],
  });
}

export async function mailShipment(tx: Transaction, parcelId: string): Promise<void> {
  for (const [first, ...others] of byBuyer(await readShipped(tx, parcelId))) {
    await mailShipped(tx, first, others);
  }
}
