import { and, eq, sql } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import { transact } from '../../../platform/changes.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { badField, ShopError } from '../../../platform/errors.ts';
import { type Job, queueJob } from '../../../platform/jobs.ts';
import { watchService } from '../../../platform/outages.ts';
import { trackingUrl } from '../../../rules/shipping.ts';
import { queueCatalogSync } from '../../catalog/index.ts';
import { mailBuyer } from '../mail.ts';
import { amendOrder, moveOrder } from '../moves.ts';
import { findOrderByNumber, lockOrder, readOrder } from '../queries.ts';
import { waitsToShip } from './to-ship.ts';

const TIMEOUT_MS = 30_000;

/** Tells the provider that an order was shipped, or was refunded without ever being shipped. */
export const completeOrderJob: Job<{ orderId: string }> = {
  name: 'complete_order',
  maxAttempts: 20,
  async run(deps, { orderId }, stopping) {
    const { mode, providerOrderId, shippedAt, trackingNumber } = await readOrder(deps.db, orderId);
    if (!providerOrderId || mode !== deps.payments.mode) return;
    const outcome = { shipped: shippedAt !== null, trackingNumber };
    await watchService(deps, 'Square orders', () =>
      deps.payments.completeOrder(providerOrderId, outcome, deadline(TIMEOUT_MS, stopping)),
    );
    // Square may lower its count only now, and until a sync sees that the sale is subtracted twice.
    await queueCatalogSync(deps.db);
  },
};

function describeTracking(trackingNumber: string | null): string {
  return trackingNumber
    ? `Tracking number: ${trackingNumber}\n${trackingUrl(trackingNumber)}`
    : 'It travels as a stamped letter, so it has no tracking number.';
}

async function assertShippable(tx: Transaction, order: OrderRow): Promise<void> {
  if (order.status !== 'paid') {
    const why = order.status === 'refunded' ? 'was refunded' : 'has not been paid';
    throw new ShopError('CONFLICT', `This order ${why}, so it cannot be shipped`);
  }
  if ((await tx.$count(orders, and(eq(orders.id, order.id), waitsToShip(tx)))) === 0) {
    throw new ShopError(
      'CONFLICT',
      'Everything in this order is refunded, so there is nothing to ship',
    );
  }
}

async function ship(
  tx: Transaction,
  order: OrderRow,
  trackingNumber: string | null,
): Promise<void> {
  await assertShippable(tx, order);
  const note = trackingNumber ? `Shipped with tracking ${trackingNumber}` : 'Sent as a letter';
  await moveOrder(tx, order, 'shipped', note, { trackingNumber, shippedAt: sql`now()` });
  await queueJob(tx, completeOrderJob, { orderId: order.id });
  await mailBuyer(tx, order, {
    about: 'shipped',
    subject: `Order #${order.number} has shipped`,
    paragraphs: [
      'Your loot has escaped the dungeon and is on its way.',
      describeTracking(trackingNumber),
    ],
  });
}

/** Square gets the new number only if its order is still open: a completed one cannot change. */
async function correct(
  tx: Transaction,
  order: OrderRow,
  trackingNumber: string | null,
): Promise<void> {
  if (trackingNumber === order.trackingNumber) return;
  const note = trackingNumber ? `Tracking changed to ${trackingNumber}` : 'Tracking removed';
  await amendOrder(tx, order, note, { trackingNumber });
  await mailBuyer(tx, order, {
    about: 'tracking',
    subject: `Corrected tracking for order #${order.number}`,
    paragraphs: [
      'Please go by this message instead of the last one.',
      describeTracking(trackingNumber),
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
    await (order.shippedAt ? correct : ship)(tx, order, trackingNumber);
  });
}
