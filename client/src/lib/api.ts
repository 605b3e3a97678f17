import type { ErrorReply } from '../../../server/contract/errors.ts';
import type { Site } from '../../../server/contract/site.ts';
import { queryClient, SITE_KEY, USER_KEY } from './query-client.ts';

const TIMEOUT_MS = 14_000;

/** The server answered with a failure. `reply` is empty when a proxy answered in its place. */
export class ApiError extends Error {
  readonly status: number;
  readonly reply: Partial<ErrorReply>;

  constructor(status: number, reply: Partial<ErrorReply>) {
    super(reply.error ?? `The server answered ${status}`);
    this.status = status;
    this.reply = reply;
  }
}

/** Makes the error to throw, and signs the page out if the owner's session has ended. */
export function toApiError(status: number, reply: Partial<ErrorReply>): ApiError {
  if (reply.code === 'NOT_SIGNED_IN') queryClient.setQueryData(USER_KEY, null);
  return new ApiError(status, reply);
}

interface CallOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  query?: Record<string, string | number | undefined>;
  /** Sent as JSON, by POST unless `method` says otherwise. */
  body?: object;
  headers?: Record<string, string>;
}

/** Calls `/api` + `path`. */
export async function api<Reply>(path: string, options: CallOptions = {}): Promise<Reply> {
  const { body, method = body ? 'POST' : 'GET', query = {} } = options;
  const url = new URL(`/api${path}`, location.origin);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const headers = new Headers(options.headers);
  if (body) headers.set('content-type', 'application/json');
  const apiKey = queryClient.getQueryData<Site>(SITE_KEY)?.apiKey;
  if (apiKey) headers.set('x-api-key', apiKey);

  const response = await fetch(url, {
    method,
    headers,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.ok) return (await response.json()) as Reply;
  const reply = (await response.json().catch(() => ({}))) as Partial<ErrorReply>;
  throw toApiError(response.status, reply);
}

/** Turns a NOT_FOUND failure into null. */
export async function orNull<Reply>(call: Promise<Reply>): Promise<Reply | null> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ApiError && error.reply.code === 'NOT_FOUND') return null;
    throw error;
  }
}

/** The server's message for a refusal (4xx), and `fallback` for any other failure. */
export function messageFor(error: unknown, fallback: string): string {
  const refusal = error instanceof ApiError && error.status < 500 ? error.reply.error : undefined;
  return refusal ?? fallback;
}
