import { deadline } from '../../../platform/deadline.ts';
import type { Job } from '../../../platform/jobs.ts';
import { watchService } from '../../../platform/outages.ts';
import { queueCatalogSync } from '../../catalog/index.ts';
import { readOrder } from '../queries.ts';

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
