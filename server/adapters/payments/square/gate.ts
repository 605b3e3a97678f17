// Square publishes no rate limit. The gate is a token bucket in Postgres that learns one from 429s.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../../../../db/connection.ts';
import type { SquareConfig } from '../../../platform/config.ts';
import type { Patience } from '../payments.ts';

export interface Gate {
  /** Resolves when the call may be sent, or when `signal` aborts. Older calls go first. */
  pass(signal: Patience, askedAt: number): Promise<void>;
  /** Reports the 429 of a call that was sent `sentMsAgo`. */
  slowDown(sentMsAgo: number, retryAfterMs: number | null): Promise<void>;
}

const POLL_MS = 50;
const USUAL_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10 * 60_000;

/** After a 429 the pace doubles every 30 seconds, until it is as good as no limit. */
const PACE = `least(1000,
  pace * 2 ^ least(greatest(extract(epoch from now() - resumes_at)::float, 0) / 30, 20))`;

// Background calls leave half the bucket, so they get nothing while any copy has buyers waiting.
const TAKE = `
  with first_use as (insert into square_gate select where not exists (table square_gate) on conflict do nothing),
  gate as (
    select *, ${PACE} as current, greatest(extract(epoch from now() - counted_at)::float, 0) as idle
    from square_gate for update
  ), refilled as (
    select greatest(current, 2) as size, least(greatest(current, 2), tokens + current * idle) as tokens,
      least($3, background_tokens + $3 * idle) as background_tokens
    from gate
  ), granted as (
    select *, least($1, floor(tokens))::int as urgent,
      greatest(least($2, floor(background_tokens), floor(tokens - $1 - size / 2)), 0)::int as background
    from refilled
  )
  update square_gate set tokens = granted.tokens - urgent - background,
    background_tokens = granted.background_tokens - background, counted_at = greatest(counted_at, now())
  from granted returning urgent, background`;

// Calls sent before the last pause ended are refused for the same cause, and lower the pace no further.
const IS_NEWS = `now() - $1 * interval '1 ms' >= resumes_at`;
const RESUMES_AT = `greatest(resumes_at, now() + coalesce($2, ${USUAL_PAUSE_MS}) * interval '1 ms')`;
const SLOW_DOWN = `
  update square_gate set tokens = 0, resumes_at = ${RESUMES_AT}, counted_at = ${RESUMES_AT},
    pace = case when ${IS_NEWS} then greatest(least(${PACE} * 0.6, 8), 0.5) else pace end
  where ${IS_NEWS} or $2::int is not null`;

interface Waiter {
  isUrgent: boolean;
  askedAt: number;
  leave(error?: Error): void;
}

export function openGate({ $client: pool }: Database, { backgroundPace }: SquareConfig): Gate {
  const waiters = new Set<Waiter>();
  let isAdmitting = false;

  /** False if some must go on waiting. */
  async function admit(): Promise<boolean> {
    const queue = [...waiters].sort((a, b) => a.askedAt - b.askedAt);
    const urgent = queue.filter(({ isUrgent }) => isUrgent);
    const background = queue.filter(({ isUrgent }) => !isUrgent);
    const values = [urgent.length, background.length, backgroundPace];
    const { rows } = await pool.query<Record<'urgent' | 'background', number>>({
      name: 'take_square_calls',
      text: TAKE,
      values,
    });
    const admitted = rows.flatMap((granted) => [
      ...urgent.slice(0, granted.urgent),
      ...background.slice(0, granted.background),
    ]);
    for (const waiter of admitted) waiter.leave();
    return admitted.length === queue.length;
  }

  async function admitAll(): Promise<void> {
    isAdmitting = true;
    try {
      while (waiters.size > 0) if (!(await admit())) await sleep(POLL_MS);
    } catch (error) {
      for (const waiter of waiters) waiter.leave(error as Error);
    }
    isAdmitting = false;
  }

  return {
    pass: (signal, askedAt) =>
      new Promise((resolve, reject) => {
        const giveUp = (): void => waiter.leave();
        const waiter: Waiter = {
          isUrgent: signal.isUrgent === true,
          askedAt,
          leave(error) {
            waiters.delete(waiter);
            signal.removeEventListener('abort', giveUp);
            if (error) reject(error);
            else resolve();
          },
        };
        waiters.add(waiter);
        signal.addEventListener('abort', giveUp);
        if (signal.aborted) giveUp();
        else if (!isAdmitting) void admitAll();
      }),

    async slowDown(sentMsAgo, retryAfterMs) {
      const pauseMs = retryAfterMs && Math.min(retryAfterMs, LONGEST_PAUSE_MS);
      await pool.query(SLOW_DOWN, [sentMsAgo, pauseMs]);
    },
  };
}
