import { and, eq } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import {
  type OrderRow,
  orders,
  shipmentLines,
  type ShipmentRow,
  shipments,
} from '../../../../db/schema/orders.ts';
import { transact } from '../../../platform/changes.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { badField, ShopError } from '../../../platform/errors.ts';
import { type Job, queueJob } from '../../../platform/jobs.ts';
import { watchService } from '../../../platform/outages.ts';
import { isHeldBack } from '../../../rules/order-flags.ts';
import { trackingUrl } from '../../../rules/shipping.ts';
import { requestRecount } from '../../stock/index.ts';
import { readAdminLines, waitsToShip } from '../lines.ts';
import { mailBuyer } from '../mail.ts';
import { amendOrder, moveOrder } from '../moves.ts';
import {
  findOrderByNumber,
  lockOrder,
  readLines,
  readOrder,
  readRefunds,
  readShipments,
} from '../queries.ts';
import { loadSettings, phrasesOf } from '../../settings/index.ts';

const TIMEOUT_MS = 30_000;

/** Tells the provider that an order was shipped, or was refunded without ever being shipped. */
export const completeOrderJob: Job<{ orderId: string }> = {
  name: 'complete_order',
  maxAttempts: 20,
  async run(deps, { orderId }, stopping) {
    const { mode, providerOrderId } = await readOrder(deps.db, orderId);
    if (!providerOrderId || mode !== deps.payments.mode) return;
    const latest = (await readShipments(deps.db, orderId)).at(-1);
    const outcome = {
      shipped: latest !== undefined,
      trackingNumber: latest?.trackingNumber ?? null,
    };
    await watchService(deps, 'Square orders', () =>
      deps.payments.completeOrder(providerOrderId, outcome, deadline(TIMEOUT_MS, stopping)),
    );
    // Square may lower its count only now.
    const uncounted = (await readLines(deps.db, orderId)).filter((line) => line.uncounted);
    await requestRecount(
      deps.db,
      uncounted.flatMap(({ variationId }) => variationId ?? []),
    );
  },
};

function describeTracking({ byLetter }: OrderRow, trackingNumber: string | null): string {
  if (trackingNumber) return `Tracking number: ${trackingNumber}\n${trackingUrl(trackingNumber)}`;
  return byLetter
    ? 'It travels as a stamped letter, so it has no tracking number.'
    : 'It has no tracking number.';
}

/** Ships all that a locked, paid order has left. `where` is for one that was not marked here. */
export async function recordShipment(
  tx: Transaction,
  order: OrderRow,
  trackingNumber: string | null,
  where?: string,
): Promise<OrderRow> {
  const lines = (await readAdminLines(tx, order)).filter(({ left }) => left > 0);
  if (lines.length === 0) return order;
  const row = { orderId: order.id, trackingNumber };
  const { id: shipmentId } = only(await tx.insert(shipments).values(row).returning());
  await tx
    .insert(shipmentLines)
    .values(lines.map(({ id, left }) => ({ shipmentId, lineId: id, quantity: left })));

  const untracked = order.byLetter ? 'Sent as a letter' : 'Shipped';
  const note = [trackingNumber ? `Shipped with tracking ${trackingNumber}` : untracked, where];
  const changes = { trackingNumbers: trackingNumber };
  const shipped = await moveOrder(tx, order, 'shipped', note.filter(Boolean).join(', '), changes);
  await queueJob(tx, completeOrderJob, { orderId: order.id });
  await mailBuyer(tx, order, {
    about: 'shipped',
    subject: `Order #${order.number} has shipped`,
    paragraphs: [
      phrasesOf(await loadSettings(tx)).shippedMail,
      describeTracking(order, trackingNumber),
    ],
  });
  return shipped;
}

/** Ends a locked order that has nothing to ship because every unit is refunded. Its postage may be kept. */
export async function closeIfEmptied(tx: Transaction, order: OrderRow): Promise<OrderRow> {
  if (order.status !== 'paid') return order;
  const hasUnits = (await readAdminLines(tx, order)).some(({ left }) => left > 0);
  // One that is under way may yet fail, and leave units to ship.
  const isRefunding = (await readRefunds(tx, order.id)).some(({ checkAt }) => checkAt !== null);
  if (hasUnits || isRefunding) return order;
  const closed = await moveOrder(tx, order, 'refunded', 'Nothing is left to ship');
  await queueJob(tx, completeOrderJob, { orderId: order.id });
  return closed;
}

async function assertShippable(tx: Transaction, order: OrderRow): Promise<void> {
  if (order.status !== 'paid') {
    const why = order.status === 'refunded' ? 'was refunded' : 'has not been paid';
    throw new ShopError('CONFLICT', `This order ${why}, so it cannot be shipped`);
  }
  if ((await tx.$count(orders, and(eq(orders.id, order.id), waitsToShip(tx)))) > 0) return;
  throw new ShopError(
    'CONFLICT',
    isHeldBack(order)
      ? 'This order is held back. Deal with its flag first.'
      : 'Everything in this order is refunded, so there is nothing to ship',
  );
}

/** Square gets the new number only if its order is still open: a completed one cannot change. */
async function correct(
  tx: Transaction,
  order: OrderRow,
  shipment: ShipmentRow,
  trackingNumber: string | null,
): Promise<void> {
  if (trackingNumber === shipment.trackingNumber) return;
  await tx.update(shipments).set({ trackingNumber }).where(eq(shipments.id, shipment.id));
  const note = trackingNumber ? `Tracking changed to ${trackingNumber}` : 'Tracking removed';
  await amendOrder(tx, order, note, { trackingNumbers: trackingNumber });
  await mailBuyer(tx, order, {
    about: 'tracking',
    subject: `Corrected tracking for order #${order.number}`,
    paragraphs: [
      'Please go by this message instead of the last one.',
      describeTracking(order, trackingNumber),
    ],
  });
}

/** Marks an order shipped, or corrects the tracking number of one that is. */
export async function shipOrder(
  deps: Deps,
  number: number,
  trackingNumber: string | null,
): Promise<void> {
  const { id, byLetter } = await findOrderByNumber(deps.db, number);
  if (!trackingNumber && !byLetter) {
    throw badField('trackingNumber', 'A parcel needs its tracking number');
  }
  await transact(deps, async (tx) => {
    const order = await lockOrder(tx, id);
    const latest = (await readShipments(tx, id)).at(-1);
    if (latest) return correct(tx, order, latest, trackingNumber);
    await assertShippable(tx, order);
    await recordShipment(tx, order, trackingNumber);
  });
}
