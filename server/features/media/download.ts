import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { MAX_PICTURE_BYTES, UPLOAD_RULES } from '../../contract/limits.ts';
import { deadline } from '../../platform/deadline.ts';
import { ShopError } from '../../platform/errors.ts';
import { messageOf } from '../../platform/logger.ts';

const TIMEOUT_MS = 30_000;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = { 'user-agent': 'dungeon-shop', accept: 'image/webp, image/png, image/jpeg, */*' };

function failure(reason: string): ShopError {
  return new ShopError('BAD_INPUT', reason);
}

/** `sources` holds origins that are trusted wherever they are, and perhaps the word "public". */
export function mayFetch(address: string, sources: string[]): boolean {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return false;
  return sources.includes('public') || sources.includes(new URL(address).origin);
}

async function get(url: URL, sources: string[], signal: AbortSignal): Promise<IncomingMessage> {
  if (!mayFetch(url.href, sources)) throw failure('It leads to an address that is not allowed');
  // The agent checks the very address that it connects to, so a name cannot change in between.
  const { useAgent } = await import('request-filtering-agent');
  const agent = useAgent(url.href, { allowPrivateIPAddress: sources.includes(url.origin) });
  return new Promise((resolve, reject) => {
    const client = url.protocol === 'https:' ? https : http;
    client.get(url, { agent, signal, headers: HEADERS }, resolve).on('error', reject);
  });
}

async function readBody(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_PICTURE_BYTES) throw failure(UPLOAD_RULES.pictures.tooLarge);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function follow(start: URL, sources: string[], signal: AbortSignal): Promise<Buffer> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await get(url, sources, signal);
    const { statusCode = 0, headers } = response;
    if (statusCode === 200) return readBody(response);
    response.destroy();
    if (!REDIRECTS.includes(statusCode) || !headers.location) {
      throw failure(`Its site answered ${statusCode}`);
    }
    url = new URL(headers.location, url);
  }
  throw failure('It redirects too often');
}

/** Fails with a `ShopError` that tells the owner why, unless `stopping` is the cause. */
export async function downloadPicture(
  address: string,
  sources: string[],
  stopping: AbortSignal,
): Promise<Buffer> {
  const signal = deadline(TIMEOUT_MS, stopping);
  try {
    return await follow(new URL(address), sources, signal);
  } catch (error) {
    if (error instanceof ShopError || stopping.aborted) throw error;
    if (signal.aborted) throw failure('Its site took too long');
    const message = messageOf(error);
    if (message.includes('is not allowed')) throw failure('Its address is not a public one');
    throw failure(`Its site could not be reached (${message})`);
  }
}
