import { once } from 'node:events';
import type { Server } from 'node:http';
import { WebSocketServer } from 'ws';
import * as z from 'zod';
import type { LiveRequest } from '../../contract/live.ts';
import type { Deps } from '../deps.ts';
import { parseJson } from '../../rules/json.ts';
import type { Logger } from '../logger.ts';
import { createAdmission } from './admission.ts';
import type { Feed } from './feed.ts';
import { createHub, type Hub, type OwnerSessions } from './hub.ts';
import { CLOSE_CODES, encode, type LiveLimits, type Peer, watchPeer } from './peer.ts';

const liveRequest: z.ZodType<LiveRequest> = z.union([
  z.object({ subscribe: z.string() }),
  z.object({ unsubscribe: z.string() }),
  z.object({ ping: z.literal(true) }),
]);

const PONG = encode({ type: 'pong' });
const NOT_UNDERSTOOD = encode({ type: 'error', error: 'Send JSON such as {"subscribe": "faq"}' });

async function answer(hub: Hub, peer: Peer, request?: LiveRequest): Promise<void> {
  if (!request) peer.send(NOT_UNDERSTOOD);
  else if ('subscribe' in request) await hub.subscribe(peer, request.subscribe);
  else if ('unsubscribe' in request) hub.unsubscribe(peer, request.unsubscribe);
  else peer.send(PONG);
}

/** One at a time, so that a slow subscription cannot outlive the request or close that ends it. */
function answerRequests(hub: Hub, peer: Peer, log: Logger): void {
  let turn = Promise.resolve();
  peer.onMessage((text) => {
    turn = turn
      .then(() => answer(hub, peer, liveRequest.safeParse(parseJson(text)).data))
      .catch((error: unknown) => {
        log.warn({ err: error }, 'Could not answer a socket');
        peer.close(CLOSE_CODES.tryAgain, 'Try again later');
      });
  });
  peer.onClose(() => void turn.then(() => hub.forget(peer)));
}

/** How long a socket has to answer our close frame. */
const CLOSE_TIMEOUT_MS = 1000;

interface SocketOptions {
  feeds: Feed[];
  sessions: OwnerSessions;
  limits: LiveLimits;
}

/** Takes the server's WebSocket handshakes. Returns a function that closes every socket. */
export function serveSockets(
  deps: Deps,
  server: Server,
  { feeds, sessions, limits }: SocketOptions,
): () => Promise<void> {
  const audiences = feeds.flatMap(({ topics }) => Object.entries(topics));
  const hub = createHub(audiences, sessions);
  const stopping = new AbortController();
  for (const feed of feeds) feed.start(deps, hub, stopping.signal);

  // Every push checks for itself. These tell an owner's idle page that it has been signed out.
  function checkSessions(): void {
    hub.dropSignedOut().catch((error: unknown) => {
      deps.log.warn({ err: error }, "Could not check the sockets' sessions");
    });
  }
  deps.changes.on('sessions', checkSessions);
  deps.changes.onResync(checkSessions);
  const expiryCheck = setInterval(checkSessions, limits.heartbeatMs);

  const admit = createAdmission(deps.config, limits);
  const options = {
    noServer: true,
    maxPayload: limits.messageBytes,
    closeTimeout: CLOSE_TIMEOUT_MS,
  };
  const sockets = new WebSocketServer(options);
  server.on('upgrade', (handshake, connection, head) => {
    if (!admit(handshake, connection)) return;
    sockets.handleUpgrade(handshake, connection, head, (socket) => {
      answerRequests(hub, watchPeer(socket, handshake, limits), deps.log);
    });
  });

  return async () => {
    stopping.abort();
    clearInterval(expiryCheck);
    sockets.close();
    for (const socket of sockets.clients) socket.close(CLOSE_CODES.goingAway, 'Shutting down');
    await once(sockets, 'close');
  };
}
