import { setMaxListeners } from 'node:events';
import { and, inArray, isNotNull, lte, not, or, type SQL, sql } from 'drizzle-orm';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import type { OrderMode } from '../../../contract/orders.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { watchService } from '../../../platform/outages.ts';
import { unlockedOrders } from '../queries.ts';
import { expireOrder, syncOrder } from './sync-order.ts';

/** One call asks about all of these, while each expiry takes three. */
const MAX_POLLED = 100;
const MAX_EXPIRED = 10;
const TIMEOUT_MS = 30_000;

const { status, mode, createdAt, expiresAt, checkAt } = orders;

const IS_EXPIRED = sql`(${status} = 'pending' and ${expiresAt} <= now())`;

/**
 * After a check that failed, or found a payment under way. A cancelled order is watched for a day,
 * for money that comes late, and a real one until the shop is in production again.
 */
function retryAt(currentMode: OrderMode): SQL {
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

/** After a check that found no news: seven polls in a hold of 20 minutes, and three after it. */
const NEXT_POLL_AT = sql`case
  when ${status} = 'pending' then
    least(${expiresAt}, now() + least(greatest((now() - ${createdAt}) * 1.7, '5 s'), '7 min'))
  when ${expiresAt} > now() - interval '1 day' then
    least(now() + greatest(now() - ${expiresAt}, '10 s') * 100, ${expiresAt} + interval '1 day')
  end`;

/** A free order keeps its visitor until its check comes due. */
const VISITOR = sql`case when ${status} = 'pending' then ${orders.visitor} end`;

/** Setting checkAt claims the order, so a killed process leaves no lock. */
function claimDue(
  { db, payments }: Deps,
  which: SQL | undefined,
  limit: number,
): Promise<OrderRow[]> {
  const due = unlockedOrders(db, and(lte(checkAt, sql`now()`), which), limit);
  return db
    .update(orders)
    .set({ checkAt: retryAt(payments.mode), visitor: VISITOR })
    .where(inArray(orders.id, due))
    .returning();
}

async function checkEach(
  { log }: Deps,
  some: OrderRow[],
  check: (order: OrderRow) => Promise<unknown>,
): Promise<void> {
  await Promise.all(
    some.map((order) =>
      check(order).catch((err: unknown) => {
        log.warn({ err, order: order.number }, 'Could not check an order; it will be tried again');
      }),
    ),
  );
}

async function poll(deps: Deps, due: OrderRow[], signal: AbortSignal): Promise<void> {
  const { db, payments, log } = deps;
  const ids = due.flatMap((order) => (order.mode === payments.mode && order.providerOrderId) || []);
  const unpaid = await watchService(deps, 'Square payments', () =>
    payments.findUnpaidOrders(ids, signal),
  ).catch((err: unknown) => {
    log.warn({ err }, 'Could not check the unpaid orders; they will be tried again');
  });
  if (!unpaid) return;
  const hasNoNews = (order: OrderRow): boolean =>
    unpaid.get(order.providerOrderId ?? '') ===
    (order.status === 'pending' ? 'open' : order.status);

  const quiet = due.filter(hasNoNews).map(({ id }) => id);
  if (quiet.length > 0) {
    const unchanged = and(inArray(orders.id, quiet), sql`${orders.paidAt} is null`);
    await db
      .update(orders)
      .set({ checkAt: NEXT_POLL_AT })
      .where(inArray(orders.id, unlockedOrders(db, unchanged, MAX_POLLED)));
  }
  const others = due.filter((order) => !hasNoNews(order));
  await checkEach(deps, others, (order) => syncOrder(deps, order, signal));
}

/** Polls or expires one batch of the orders that are due. Returns how many it took. */
export async function sweepOrders(deps: Deps, stopping?: AbortSignal): Promise<number> {
  const isPastLinking = or(isNotNull(orders.linkUrl), sql`${status} <> 'pending'`);
  const polled = await claimDue(deps, and(not(IS_EXPIRED), isPastLinking), MAX_POLLED);
  const expired = await claimDue(deps, IS_EXPIRED, MAX_EXPIRED);
  if (polled.length + expired.length === 0) return 0;

  const signal = deadline(TIMEOUT_MS, stopping);
  setMaxListeners(0, signal);
  await Promise.all([
    poll(deps, polled, signal),
    checkEach(deps, expired, (order) => expireOrder(deps, order, signal)),
  ]);
  return polled.length + expired.length;
}
