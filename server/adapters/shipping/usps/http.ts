import * as z from 'zod';
import { deadline } from '../../../platform/deadline.ts';
import { DAY_MS } from '../../../rules/days.ts';
import { parseJson } from '../../../rules/json.ts';
import { ProviderError } from '../../provider-error.ts';
import { retryAfterMs } from '../../retry-after.ts';

const ATTEMPT_MS = 10_000;
const USUAL_PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = DAY_MS;

export interface UspsReply {
  status: number;
  /** Undefined unless the body is JSON. */
  body: unknown;
}

/** One of USPS's APIs. Each has its own hourly quota, so nothing is retried. */
export interface Endpoint {
  name: string;
  send(
    request: { query?: URLSearchParams } & RequestInit,
    signal?: AbortSignal,
  ): Promise<UspsReply>;
  /** Fails every call for this long, without sending it. */
  pause(milliseconds: number, reason: string): void;
}

const errorBody = z.object({
  error: z.object({ errors: z.array(z.object({ code: z.unknown().optional() })).nullish() }),
});

/** Null unless the body is USPS's own error. Codes only, as its messages can quote the address. */
export function errorCodes({ body }: UspsReply): string[] | null {
  const parsed = errorBody.safeParse(body);
  if (!parsed.success) return null;
  const codes = parsed.data.error.errors?.map(({ code }) => String(code)) ?? [];
  return codes.filter((code) => /^\d{1,10}$/.test(code));
}

export function readReply<Body>(name: string, reply: UspsReply, schema: z.ZodType<Body>): Body {
  if (reply.status !== 200) {
    const refused = [400, 401, 403].includes(reply.status);
    const summary = [reply.status, ...(errorCodes(reply) ?? [])].join(' ');
    throw new ProviderError(refused ? 'refused' : 'unavailable', `USPS ${name}: ${summary}`);
  }
  const parsed = schema.safeParse(reply.body);
  if (parsed.success) return parsed.data;
  throw new ProviderError('unavailable', `USPS ${name}: 200 with an unusable reply`);
}

function pauseMs(header: string | null): number {
  return Math.min(retryAfterMs(header) ?? USUAL_PAUSE_MS, LONGEST_PAUSE_MS);
}

export function createEndpoint(name: string, url: string): Endpoint {
  let paused = { until: 0, reason: '' };

  function pause(milliseconds: number, reason: string): void {
    const until = Date.now() + milliseconds;
    if (until > paused.until) paused = { until, reason };
  }

  return {
    name,
    pause,
    async send({ query, ...init }, signal) {
      if (Date.now() < paused.until) {
        throw new ProviderError('unavailable', `USPS ${name}: paused after ${paused.reason}`);
      }
      const limit = deadline(ATTEMPT_MS, signal);
      try {
        const target = query ? `${url}?${query.toString()}` : url;
        // Following a redirect would hand the credentials to another host.
        const response = await fetch(target, { ...init, redirect: 'manual', signal: limit });
        const { status, headers } = response;
        if (status === 429) pause(pauseMs(headers.get('retry-after')), '429');
        return { status, body: parseJson(await response.text()) };
      } catch {
        const problem = limit.aborted ? 'out of time' : 'no answer';
        throw new ProviderError('unavailable', `USPS ${name}: ${problem}`);
      }
    },
  };
}
