// The end of an order that has nothing left to ship.

import type { Transaction } from '../../../../db/connection.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import { deadline } from '../../../platform/deadline.ts';
import { type Job, queueJob } from '../../../platform/jobs.ts';
import { watchService } from '../../../platform/outages.ts';
import { requestRecount } from '../../stock/index.ts';
import { readAdminLines } from '../lines.ts';
import { moveOrder } from '../moves.ts';
import { readLines, readOrder, readRefunds, readShipments } from '../queries.ts';

const TIMEOUT_MS = 30_000;

/** Tells the provider that an order was shipped, or was refunded without ever being shipped. */
export const completeOrderJob: Job<{ orderId: string }> = {
  name: 'complete_order',
  maxAttempts: 20,
  async run(deps, { orderId }, stopping) {
    const { mode, providerOrderId, status } = await readOrder(deps.db, orderId);
    // It is paid again if its shipment was undone meanwhile.
    if (!providerOrderId || status === 'paid' || mode !== deps.payments.mode) return;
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

/** Ends a locked order that has nothing to ship because its last units are refunded. Its postage may be kept. */
export async function closeIfEmptied(tx: Transaction, order: OrderRow): Promise<OrderRow> {
  if (order.status !== 'paid') return order;
  const hasUnits = (await readAdminLines(tx, order)).some(({ left }) => left > 0);
  // One that is under way may yet fail, and leave units to ship.
  const isRefunding = (await readRefunds(tx, order.id)).some(({ checkAt }) => checkAt !== null);
  if (hasUnits || isRefunding) return order;
  const end = (await readShipments(tx, order.id)).length > 0 ? 'shipped' : 'refunded';
  const closed = await moveOrder(tx, order, end, 'Nothing is left to ship');
  await queueJob(tx, completeOrderJob, { orderId: order.id });
  return closed;
}
