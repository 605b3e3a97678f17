import type { SquareClient } from 'square';
import type * as z from 'zod';
import { clock } from '../../../platform/clock.ts';
import type { SquareConfig } from '../../../platform/config.ts';
import { deadline } from '../../../platform/deadline.ts';
import { ProviderError } from '../../provider-error.ts';
import { readReply, translateError } from './errors.ts';

const ATTEMPT_SECONDS = 10;
const RETRY_WAITS_MS = [200, 500];

interface SquareCall<Reply> {
  /** For error messages, as in "read order". */
  name: string;
  /** May run more than once, so a write needs an idempotency key. */
  send: (sdk: SquareClient, options: { abortSignal: AbortSignal }) => Promise<unknown>;
  /** What we rely on in the reply. The SDK checks nothing. */
  reply: z.ZodType<Reply>;
}

/** For one piece of work, whose calls all give up when its signal aborts. */
export interface SquareApi {
  locationId: string;
  /** Retries briefly, and fails only with a `ProviderError`. */
  call<Reply>(call: SquareCall<Reply>): Promise<Reply>;
}

export interface SquareConnection {
  environment: SquareConfig['environment'];
  until(signal: AbortSignal): SquareApi;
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

async function sendWithRetries(
  sdk: SquareClient,
  { name, send }: SquareCall<unknown>,
  signal: AbortSignal,
): Promise<unknown> {
  for (let retries = 0; ; retries++) {
    try {
      signal.throwIfAborted();
      // The SDK's timeout ends when headers arrive, so only a signal can cut a stalled body.
      return await send(sdk, { abortSignal: deadline(ATTEMPT_SECONDS * 1000, signal) });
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

export function createSquareClient(config: SquareConfig): SquareConnection {
  let sdk: Promise<SquareClient> | undefined;
  return {
    environment: config.environment,
    until: (signal) => ({
      locationId: config.locationId,
      async call(call) {
        sdk ??= loadSdk(config);
        return readReply(call.name, call.reply, await sendWithRetries(await sdk, call, signal));
      },
    }),
  };
}
