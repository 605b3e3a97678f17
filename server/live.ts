import type { Server } from 'node:http';
import { findOwnerSessionId, isSessionActive } from './features/auth/index.ts';
import { stockFeed } from './features/catalog/index.ts';
import { faqFeed } from './features/content/index.ts';
import type { Deps } from './platform/deps.ts';
import type { Feed } from './platform/live/feed.ts';
import { LIVE_LIMITS } from './platform/live/limits.ts';
import { serveSockets } from './platform/live/sockets.ts';

const FEEDS: Feed[] = [faqFeed, stockFeed];

/** Pushes changes to the server's sockets. Returns a function that closes them all. */
export function serveLive(deps: Deps, server: Server, limits = LIVE_LIMITS): () => Promise<void> {
  return serveSockets(deps, server, {
    feeds: FEEDS,
    limits,
    sessions: {
      find: (handshake) => findOwnerSessionId(deps, handshake),
      isActive: (sessionId) => isSessionActive(deps, sessionId),
    },
  });
}
