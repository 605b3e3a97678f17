import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { ERROR_STATUS, type ErrorReply } from '../../contract/errors.ts';
import { LIVE_PATH } from '../../contract/live.ts';
import type { Config } from '../config.ts';
import { isOwnOrigin } from '../origin.ts';
import { visitorKey } from '../rate-limit.ts';
import type { LiveLimits } from './peer.ts';

/** What Express would call `req.ip`: the nearest hop that is not one of our own proxies. */
function addressOf({ socket, headersDistinct }: IncomingMessage, proxies: number): string {
  const forwarded = headersDistinct['x-forwarded-for']?.join().match(/[^\s,]+/g) ?? [];
  const hops = [socket.remoteAddress, ...forwarded.reverse()];
  return hops[Math.min(proxies, hops.length - 1)] ?? '';
}

function refuse(connection: Duplex, reply: ErrorReply): void {
  const status = ERROR_STATUS[reply.code];
  const body = JSON.stringify(reply);
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`,
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
    ...(reply.retryAfter ? [`Retry-After: ${reply.retryAfter}`] : []),
  ];
  connection.on('error', () => connection.destroy());
  connection.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => connection.destroy());
}

/** Returns a check that admits and counts a handshake, or refuses it. */
export function createAdmission(
  config: Config,
  limits: LiveLimits,
): (handshake: IncomingMessage, connection: Duplex) => boolean {
  const openByVisitor = new Map<string, number>();
  let open = 0;

  function count(visitor: string, change: number): void {
    open += change;
    const theirs = (openByVisitor.get(visitor) ?? 0) + change;
    if (theirs > 0) openByVisitor.set(visitor, theirs);
    else openByVisitor.delete(visitor);
  }

  function findRefusal({ url, headers }: IncomingMessage, visitor: string): ErrorReply | null {
    if (url?.split('?')[0] !== LIVE_PATH) return { code: 'NOT_FOUND', error: "Doesn't exist" };
    if (!isOwnOrigin(headers, config.publicUrl)) {
      return { code: 'BAD_ORIGIN', error: 'This request came from another site' };
    }
    if (config.rateLimits && (openByVisitor.get(visitor) ?? 0) >= limits.socketsPerAddress) {
      return { code: 'RATE_LIMITED', error: 'You have too many sockets open', retryAfter: 30 };
    }
    if (open >= limits.sockets) {
      return { code: 'UNAVAILABLE', error: 'The shop is full', retryAfter: 30 };
    }
    return null;
  }

  return (handshake, connection) => {
    const visitor = visitorKey({ ip: addressOf(handshake, config.trustProxy) });
    const refusal = findRefusal(handshake, visitor);
    if (refusal) {
      refuse(connection, refusal);
      return false;
    }
    count(visitor, 1);
    connection.once('close', () => count(visitor, -1));
    return true;
  };
}
