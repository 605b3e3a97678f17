import type { SquareClient } from 'square';
import type * as z from 'zod';
import { clock } from '../../../platform/clock.ts';
import type { SquareConfig } from '../../../platform/config.ts';
import { ProviderError } from '../../provider-error.ts';
import { readReply, translateError } from './errors.ts';

const ATTEMPT_SECONDS = 10;
const RETRY_WAITS_MS = [200, 500];

export interface SquareCall<Reply> {
  /** For error messages, as in "read order". */
  name: string;
  /** May run more than once, so a write needs an idempotency key. */
  send: (sdk: SquareClient, options: { abortSignal: AbortSignal }) => Promise<unknown>;
  /** What we rely on in the reply. The SDK checks nothing. */
  reply: z.ZodType<Reply>;
}

export interface SquareApi {
  locationId: string;
  environment: SquareConfig['environment'];
  /** Retries briefly, gives up when the signal aborts, and fails only with a `ProviderError`. */
  call<Reply>(call: SquareCall<Reply>, signal: AbortSignal): Promise<Reply>;
}

/** The SDK takes seconds to import, which a shop without Square should not pay. */
async function loadSdk(config: SquareConfig): Promise<SquareClient> {
  const square = await import('square');
  return new square.SquareClient({
    token: config.accessToken,
    baseUrl: config.baseUrl,
    timeoutInSeconds: ATTEMPT_SECONDS,
    // Its own retries skip dropped connections, and wait up to a minute whatever the signal says.
    maxRetries: 0,
  });
}

/** The SDK's timeout ends when headers arrive, so only a signal can cut a stalled body. */
async function attempt(
  sdk: SquareClient,
  send: SquareCall<unknown>['send'],
  signal: AbortSignal,
): Promise<unknown> {
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const cancel = clock.after(ATTEMPT_SECONDS * 1000, abort);
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    return await send(sdk, { abortSignal: limit.signal });
  } finally {
    cancel();
    signal.removeEventListener('abort', abort);
  }
}

async function sendWithRetries(
  sdk: SquareClient,
  { name, send }: SquareCall<unknown>,
  signal: AbortSignal,
): Promise<unknown> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt(sdk, send, signal);
    } catch (error) {
      if (signal.aborted) throw new ProviderError('unavailable', `Square ${name}: out of time`);
      const failure = translateError(name, error, retries > 0);
      const wait = RETRY_WAITS_MS[retries];
      if (!failure.transient || wait === undefined) throw failure;
      await clock.sleep(wait * (0.75 + Math.random() / 2), null, { signal }).catch(() => {
        throw failure;
      });
    }
  }
}

export function createSquareClient(config: SquareConfig): SquareApi {
  let sdk: Promise<SquareClient> | undefined;
  return {
    locationId: config.locationId,
    environment: config.environment,
    async call(call, signal) {
      sdk ??= loadSdk(config);
      return readReply(call.name, call.reply, await sendWithRetries(await sdk, call, signal));
    },
  };
}
