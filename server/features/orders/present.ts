import { eq } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import { orderLines, type OrderRow, shipmentLines, shipments } from '../../../db/schema/orders.ts';
import type { OrderReply, Shipped } from '../../contract/orders.ts';
import { pick } from '../../rules/pick.ts';
import { toOrderItem } from './lines.ts';
import { readLines, readLinkedOrder, readRefunds, readShipments } from './queries.ts';
import { isOpenToBuyer } from '../selling/index.ts';
import { readPreOrder } from './runs/places.ts';

export async function presentShipments(db: Queryable, order: OrderRow): Promise<Shipped> {
  const rows = order.paidAt ? await readShipments(db, order.id) : [];
  const latest = rows.at(-1);
  if (!latest) return { shipments: [], shippedAt: null, trackingNumber: null };
  const lines = await db
    .select({
      shipmentId: shipments.id,
      product: orderLines.variantId,
      quantity: shipmentLines.quantity,
    })
    .from(shipments)
    .innerJoin(shipmentLines, eq(shipmentLines.shipmentId, shipments.id))
    .innerJoin(orderLines, eq(orderLines.id, shipmentLines.lineId))
    .where(eq(shipments.orderId, order.id))
    .orderBy(orderLines.position);
  return {
    shipments: rows.map(({ id, trackingNumber, shippedAt }) => ({
      id,
      trackingNumber,
      shippedAt: shippedAt.toISOString(),
      items: lines
        .filter((line) => line.shipmentId === id)
        .map((line) => pick(line, ['product', 'quantity'])),
    })),
    shippedAt: latest.shippedAt.toISOString(),
    trackingNumber: latest.trackingNumber,
  };
}

/** Anyone with the link sees this, so it holds no name and no street. */
export async function presentOrder(db: Queryable, order: OrderRow): Promise<OrderReply> {
  const pending = order.status === 'pending';
  const refunds = order.paidAt ? await readRefunds(db, order.id) : [];
  const first = await readLinkedOrder(db, order.addsTo);
  const lines = await readLines(db, order.id);
  const address = order.shipTo ?? order.quotedAddress ?? first?.shipTo ?? null;
  return {
    ...pick(order, ['number', 'status', 'mode', 'origin', 'subtotal', 'shipping', 'tax', 'total']),
    ...pick(order, ['discount', 'deals', 'shippingService', 'byLetter']),
    shipTo: address && pick(address, ['city', 'state']),
    items: lines.map(toOrderItem),
    preOrder: lines.some(({ unarrived }) => unarrived > 0) ? await readPreOrder(db, order) : null,
    createdAt: order.createdAt.toISOString(),
    ...(await presentShipments(db, order)),
    refunds: refunds
      .filter(({ status }) => status === 'pending' || status === 'completed')
      .map(({ amount, status, createdAt }) => ({
        amount,
        pending: status === 'pending',
        createdAt: createdAt.toISOString(),
      })),
    canChange: isOpenToBuyer(order),
    addsTo: first?.number ?? null,
    paymentLink: pending ? order.linkUrl : null,
    expiresAt: pending ? order.expiresAt.toISOString() : null,
  };
}
