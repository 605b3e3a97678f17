import { once } from 'node:events';
import type { Server } from 'node:http';
import { WebSocketServer } from 'ws';
import type { Deps } from '../deps.ts';
import { createAdmission } from './admission.ts';
import type { Feed } from './feed.ts';
import { createHub, type OwnerSessions } from './hub.ts';
import type { LiveLimits } from './limits.ts';
import { CLOSE_CODES, watchPeer } from './peer.ts';
import { answerRequests } from './requests.ts';

/** How long a socket has to return our goodbye. */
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
