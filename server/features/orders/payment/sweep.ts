import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { getTableColumns, inArray, lte, type SQL, sql } from 'drizzle-orm';
import { orders } from '../../../../db/schema/orders.ts';
import type { OrderMode } from '../../../contract/orders.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { expireOrder, syncOrder } from './sync-order.ts';

const TICK_MS = 1000;
const BATCH = 20;
const BATCH_TIMEOUT_MS = 8000;

const { status, mode, createdAt, expiresAt } = orders;

/**
 * Polling backs off with age. A cancelled order is watched for a day, for money that comes late,
 * and a real one until the shop is in production again.
 */
function nextCheck(currentMode: OrderMode): SQL {
  return sql`case
    when ${status} = 'pending' and ${expiresAt} > now() then
      least(${expiresAt}, now() + least(greatest((now() - ${createdAt}) / 5, '2 s'), '30 s'))
    when ${status} = 'pending' then
      now() + least(greatest((now() - ${expiresAt}) / 5, '2 s'), '30 s')
    when ${status} = 'cancelled' and ${expiresAt} > now() - interval '1 day' then
      now() + greatest(now() - ${expiresAt}, '10 s')
    when ${status} = 'cancelled' and ${mode} = 'production' and ${mode} <> ${currentMode} then
      now() + interval '1 hour'
    end`;
}

/** A free order keeps its visitor until its check comes due. */
const VISITOR = sql`case when ${status} = 'pending' then ${orders.visitor} end`;

/** Polls or expires one batch of the orders that are due. Returns how many it took. */
export async function sweepOrders(deps: Deps, stopping?: AbortSignal): Promise<number> {
  const { db, log } = deps;
  const due = db
    .select({ id: orders.id })
    .from(orders)
    .where(lte(orders.checkAt, sql`now()`))
    .orderBy(orders.checkAt)
    .limit(BATCH)
    .for('no key update', { skipLocked: true });
  // Setting checkAt claims the order, so a killed process leaves no lock.
  const claimed = await db
    .update(orders)
    .set({ checkAt: nextCheck(deps.payments.mode), visitor: VISITOR })
    .where(inArray(orders.id, due))
    .returning({
      ...getTableColumns(orders),
      expired: sql<boolean>`${status} = 'pending' and ${expiresAt} <= now()`,
    });
  if (claimed.length === 0) return 0;

  const signal = deadline(BATCH_TIMEOUT_MS, stopping);
  setMaxListeners(0, signal);
  await Promise.all(
    claimed.map(({ expired, ...order }) =>
      (expired ? expireOrder : syncOrder)(deps, order, signal).catch((err: unknown) => {
        log.warn({ err, order: order.number }, 'Could not check an order; it will be tried again');
      }),
    ),
  );
  return claimed.length;
}

/**
 * Runs beside the job queue, whose retries are slow and few: money must not
 * hang on one job. Returns the function that stops.
 */
export function keepSweepingOrders(deps: Deps): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);

  async function loop(): Promise<void> {
    while (!signal.aborted) {
      const taken = await sweepOrders(deps, signal).catch((err: unknown) => {
        deps.log.warn({ err }, 'Could not sweep orders');
        return 0;
      });
      if (taken < BATCH) await sleep(TICK_MS, null, { signal }).catch(() => null);
    }
  }

  const running = loop();
  return async () => {
    stopping.abort();
    await running;
  };
}
