import * as z from 'zod';
import type { UspsConfig } from '../../../platform/config.ts';
import { ProviderError } from '../../provider-error.ts';
import { createEndpoint, type Endpoint, readReply, type UspsReply } from './http.ts';

/** Tokens have a quota of 60 an hour too, so being turned away must not cost one every visitor. */
const PAUSE_AFTER_REFUSAL_MS = 5 * 60_000;
const RENEW_EARLY_MS = 60_000;

const tokenReply = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  // USPS has sent both a number and a string.
  expires_in: z.coerce.number().positive(),
});

/** A GET of the query, or a POST of the JSON. */
type UspsRequest = { query: URLSearchParams } | { json: object };

type AuthorizedSend = (
  endpoint: Endpoint,
  request: UspsRequest,
  signal: AbortSignal,
) => Promise<UspsReply>;

function post(json: object, headers: Record<string, string> = {}): RequestInit {
  return {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(json),
  };
}

/** Stops one caller's wait, and leaves the shared request running for the others. */
function waitFor(token: Promise<string>, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new ProviderError('unavailable', 'USPS token: out of time'));
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    void token.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}

/** Keeps one token for all calls, and renews it once when a call is answered with 401. */
export function createSession(config: UspsConfig): AuthorizedSend {
  const oauth = createEndpoint('token', `${config.baseUrl}/oauth2/v3/token`);
  let cached: { token: string; renewAt: number } | null = null;
  let renewal: Promise<string> | null = null;

  async function renew(): Promise<string> {
    const reply = await oauth.send(
      post({
        client_id: config.clientId,
        client_secret: config.clientSecret,
        grant_type: 'client_credentials',
      }),
    );
    if ([400, 401, 403].includes(reply.status)) {
      oauth.pause(PAUSE_AFTER_REFUSAL_MS, `${reply.status}, credentials refused`);
    }
    const { access_token: token, expires_in: seconds } = readReply(oauth.name, reply, tokenReply);
    cached = { token, renewAt: Date.now() + seconds * 1000 - RENEW_EARLY_MS };
    return token;
  }

  async function currentToken(signal: AbortSignal): Promise<string> {
    if (cached && Date.now() < cached.renewAt) return cached.token;
    renewal ??= renew().finally(() => (renewal = null));
    return waitFor(renewal, signal);
  }

  return async (endpoint, request, signal) => {
    function sendWith(token: string): Promise<UspsReply> {
      const headers = { authorization: `Bearer ${token}` };
      const init = 'json' in request ? post(request.json, headers) : { ...request, headers };
      return endpoint.send(init, signal);
    }

    const token = await currentToken(signal);
    const first = await sendWith(token);
    if (first.status !== 401) return first;
    // Another call may have renewed it already.
    if (cached?.token === token) cached = null;
    const second = await sendWith(await currentToken(signal));
    if (second.status === 401) endpoint.pause(PAUSE_AFTER_REFUSAL_MS, '401 for a new token');
    return second;
  };
}
