// Once stock is held, its link is made whether or not the buyer's request is still waiting.

import { and, eq, gt, inArray, isNull, lte, type SQL, sql } from 'drizzle-orm';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import { type OnProgress, urgent } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import { clock } from '../../../platform/clock.ts';
import { deadline, waitAtMost } from '../../../platform/deadline.ts';
import { type Deps, perShop } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { noteOutage } from '../../../platform/outages.ts';
import { SharedWork } from '../../../platform/tasks.ts';
import { unlockedOrders } from '../queries.ts';
import { abandon, attachLink, type Checkout } from './attach-link.ts';

/** However busy Square is, a hold with no link ends after this. */
const LONGEST_WAIT_SECONDS = 600;
/** How long a hold outlives a failure, for the shop and the buyer to try again. */
const RETRY_SECONDS = 60;
/** A Square that says nothing for this long is down, not busy. */
export const SILENCE_MS = 12_000;
const MAX_TENDED = 1000;

const IS_UNLINKED = and(eq(orders.status, 'pending'), isNull(orders.linkUrl));
/** The copy that makes a link keeps its order from coming due, or another takes over. */
const LEASE_END = sql`now() + interval '5 seconds'`;

/** The times of an order that has just been placed. */
export const AWAITING_LINK = {
  expiresAt: sql`now() + make_interval(secs => ${LONGEST_WAIT_SECONDS})`,
  checkAt: LEASE_END,
};

const attemptsOf = perShop(() => new SharedWork<Checkout>());

/** The link may exist, so a buyer who can be recognised keeps the hold, and gets that same one. */
async function recordFailure(deps: Deps, order: OrderRow, error: ProviderError): Promise<void> {
  if (!order.cartId || error.failure !== 'unavailable') {
    return abandon(deps, order, 'No payment link could be made');
  }
  const seconds = Math.min(deps.config.holdMinutes * 60, RETRY_SECONDS);
  const expiresAt = sql`least(${orders.expiresAt}, now() + make_interval(secs => ${seconds}))`;
  await deps.db
    .update(orders)
    .set({ linkFailed: true, expiresAt, checkAt: sql`least(${expiresAt}, ${LEASE_END})` })
    .where(and(eq(orders.id, order.id), IS_UNLINKED));
}

/** Fails once Square has been silent for `silenceMs`, though the call goes on and may yet succeed. */
function attempt(deps: Deps, order: OrderRow, silenceMs: number): Promise<Checkout> {
  return new Promise((resolve, reject) => {
    let cancelTimer: (() => void) | undefined;
    async function reportSilence(): Promise<never> {
      const error = new ProviderError('unavailable', 'Square create link: no answer');
      await noteOutage(deps, 'Square checkout', error);
      await recordFailure(deps, order, error);
      throw error;
    }
    const onProgress: OnProgress = (step) => {
      if (step === 'sent') {
        cancelTimer ??= clock.after(
          silenceMs,
          () => void deps.tasks.start(reportSilence).catch(reject),
        );
      } else {
        cancelTimer?.();
        cancelTimer = undefined;
      }
    };
    deps.tasks
      .start(async (stopping) => {
        try {
          const signal = urgent(deadline(LONGEST_WAIT_SECONDS * 1000, stopping));
          return await attachLink(deps, order, signal, onProgress).finally(() => cancelTimer?.());
        } catch (error) {
          // When this copy stops, another takes over.
          if (error instanceof ProviderError && !stopping.aborted) {
            await recordFailure(deps, order, error);
          }
          throw error;
        }
      })
      .then(resolve, reject);
  });
}

interface Wait {
  waitMs: number;
  silenceMs: number;
}

export async function awaitLink(deps: Deps, order: OrderRow, wait: Wait): Promise<Checkout> {
  const { id, token: orderToken, linkUrl, linkLongUrl } = order;
  if (linkUrl && linkLongUrl) return { orderToken, url: linkUrl, longUrl: linkLongUrl };
  if (order.linkFailed) {
    await deps.db.update(orders).set({ linkFailed: false }).where(eq(orders.id, id));
  }
  const making = attemptsOf(deps).join(id, () => attempt(deps, order, wait.silenceMs));
  const checkout = await waitAtMost(wait.waitMs, making);
  if (checkout) return checkout;
  const message = "It's yours. Your pay link is on its way, so ask again in a moment.";
  throw new ShopError('LINK_PENDING', message, { orderToken, retryAfter: 2 });
}

function lease({ db }: Deps, which: SQL | undefined): Promise<OrderRow[]> {
  return db
    .update(orders)
    .set({ checkAt: sql`least(${orders.expiresAt}, ${LEASE_END})` })
    .where(inArray(orders.id, unlockedOrders(db, and(IS_UNLINKED, which), MAX_TENDED)))
    .returning();
}

/** Keeps this copy's attempts its own, and takes up those that failed or whose copy was killed. */
export async function tendLinks(deps: Deps): Promise<void> {
  const attempts = attemptsOf(deps);
  if (attempts.size > 0) await lease(deps, inArray(orders.id, [...attempts.keys()]));
  const isLeft = and(
    lte(orders.checkAt, sql`now()`),
    gt(orders.expiresAt, sql`now()`),
    eq(orders.mode, deps.payments.mode),
  );
  for (const order of await lease(deps, isLeft)) {
    attempts
      .join(order.id, () => attempt(deps, order, SILENCE_MS))
      .catch((err: unknown) =>
        deps.log.warn({ err, order: order.number }, 'Could not make a link'),
      );
  }
}
