import { sql } from 'drizzle-orm';
import type { Request, RequestHandler } from 'express';
import ipaddr from 'ipaddr.js';
import { RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible';
import type { Queryable } from '../../db/connection.ts';
import { rateLimits } from '../../db/schema/platform.ts';
import type { RateLimit } from '../contract/routes/route.ts';
import { type Deps, perShop } from './deps.ts';
import { digest } from './digest.ts';
import { ShopError } from './errors.ts';

const MINUTE = 60;
const HOUR = 60 * MINUTE;

/** For one network address. Generous, since a convention's wifi puts many fans behind one. */
const LIMITS = {
  cart: { points: 600, duration: MINUTE },
  shipping: { points: 60, duration: MINUTE },
  checkout: { points: 60, duration: MINUTE },
  lookup: { points: 10, duration: HOUR },
  /** For one email address, whoever asks. */
  lookupMail: { points: 3, duration: HOUR },
  question: { points: 30, duration: HOUR },
  report: { points: 20, duration: HOUR },
  screenshot: { points: 60, duration: HOUR },
  answer: { points: 10, duration: 15 * MINUTE },
  login: { points: 10, duration: 15 * MINUTE },
};
type LimitName = keyof typeof LIMITS;

const limitersOf = perShop(() => new Map<LimitName, RateLimiterPostgres>());

/** Counts in Postgres, so that every copy of the shop sees the same count. */
function limiterFor(deps: Deps, name: LimitName): RateLimiterPostgres {
  const limiters = limitersOf(deps);
  const limiter =
    limiters.get(name) ??
    new RateLimiterPostgres({
      ...LIMITS[name],
      keyPrefix: name,
      storeClient: deps.db.$client,
      storeType: 'pool',
      tableName: 'rate_limits',
      tableCreated: true,
    });
  limiters.set(name, limiter);
  return limiter;
}

/** A digest of the network address. For IPv6 it is of the /64, which one customer has. */
export function visitorKey({ ip = '' }: Pick<Request, 'ip'>): string {
  return digest(ipaddr.isValid(ip) ? ipaddr.process(ip).toByteArray().slice(0, 8) : ip);
}

export function rateLimited(message: string, waitMs: number): ShopError {
  return new ShopError('RATE_LIMITED', message, {
    retryAfter: Math.max(1, Math.ceil(waitMs / 1000)),
  });
}

/** Spends one of the visitor's points, or refuses when they have none left. */
export async function spendPoint(deps: Deps, name: LimitName, req: Request): Promise<void> {
  try {
    await limiterFor(deps, name).consume(visitorKey(req));
  } catch (outcome) {
    if (!(outcome instanceof RateLimiterRes)) throw outcome;
    const minutes = Math.ceil(outcome.msBeforeNext / 60_000);
    const wait = minutes > 1 ? `${minutes} minutes` : 'a minute';
    throw rateLimited(`Whoa, slow down. Try again in ${wait}.`, outcome.msBeforeNext);
  }
}

/** Like `spendPoint`, for something other than a visitor. False when it has none left. */
export async function trySpendPoint(deps: Deps, name: LimitName, key: string): Promise<boolean> {
  try {
    await limiterFor(deps, name).consume(digest(key));
    return true;
  } catch (outcome) {
    if (outcome instanceof RateLimiterRes) return false;
    throw outcome;
  }
}

export async function refillPoints(deps: Deps, name: LimitName, req: Request): Promise<void> {
  await limiterFor(deps, name).delete(visitorKey(req));
}

export async function forgetLoginAttempts(db: Queryable): Promise<void> {
  await db.delete(rateLimits).where(sql`${rateLimits.key} ~ '^(answer|login):'`);
}

/** For an anonymous write. `RATE_LIMITS=off` lifts these, but not the limits on signing in. */
export function limitRate(deps: Deps, name: RateLimit): RequestHandler {
  return async (req, _res, next) => {
    await spendPoint(deps, name, req);
    next();
  };
}
