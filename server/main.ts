import type { Server } from 'node:http';
import { createApp } from './app.ts';
import { findOwnerSessionId, isSessionActive, sweepSessionsJob } from './features/auth/index.ts';
import { makeBackupJob, nightlyBackupJob } from './features/backups/index.ts';
import { copyPictureJob, stockFeed } from './features/catalog/index.ts';
import { faqFeed, prepareGallery, sweepScreenshotsJob } from './features/content/index.ts';
import { readTillJob } from './features/events/index.ts';
import { mailFans, subscribeJob, sweepFansJob } from './features/fans/index.ts';
import { sendMailJob } from './features/mail/index.ts';
import {
  addAvifSizesJob,
  deleteFileJob,
  queueMissingSizes,
  sweepMediaJob,
} from './features/media/index.ts';
import * as orders from './features/orders/index.ts';
import { probeServicesJob } from './features/overview/index.ts';
import { sweepCarrierAnswersJob, sweepCartsJob } from './features/selling/index.ts';
import { mailResetLinkJob } from './features/setup/index.ts';
import {
  prepareCatalog,
  recountStock,
  sendProductsJob,
  syncCatalogJob,
} from './features/sync/index.ts';
import { sweepPreviewsJob } from './pages/previews/sources.ts';
import type { Cleanup } from './platform/cleanup.ts';
import type { Deps } from './platform/deps.ts';
import { listen } from './platform/http-server.ts';
import { type Job, runJobs } from './platform/jobs.ts';
import type { Feed } from './platform/live/feed.ts';
import { LIVE_LIMITS } from './platform/live/peer.ts';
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

export const JOBS: Job<never>[] = [
  syncCatalogJob,
  sendProductsJob,
  readTillJob,
  probeServicesJob,
  makeBackupJob,
  nightlyBackupJob,
  mailResetLinkJob,
  orders.syncOrderJob,
  orders.completeOrderJob,
  orders.followPaidOrdersJob,
  orders.adjustSquareCountsJob,
  orders.mailOrderLinksJob,
  orders.tendRunsJob,
  orders.sweepWebhookEventsJob,
  ...orders.REFUND_JOBS,
  sendMailJob,
  subscribeJob,
  sweepFansJob,
  copyPictureJob,
  addAvifSizesJob,
  deleteFileJob,
  sweepMediaJob,
  sweepPreviewsJob,
  sweepCartsJob,
  sweepScreenshotsJob,
  sweepSessionsJob,
  sweepCarrierAnswersJob,
];

/** Readies the data and answers requests and sockets. */
export async function serve(deps: Deps, cleanup: Cleanup): Promise<void> {
  await prepareCatalog(deps);
  await prepareGallery(deps);
  await orders.skipUsedOrderNumbers(deps);
  const server = await listen(createApp(deps), deps, cleanup);
  cleanup.add(serveLive(deps, server));
}

/** Does what no request asks for: jobs, polling and expiry. */
export async function work(deps: Deps, cleanup: Cleanup): Promise<void> {
  await queueMissingSizes(deps.db);
  cleanup.add(await runJobs(deps, JOBS));
  // These run beside the queue, whose retries are slow and few: money must not hang on one job.
  deps.tasks.repeat('make payment links', 1000, () => orders.tendLinks(deps));
  deps.tasks.repeat('sweep orders', 1000, (signal) => orders.sweepOrders(deps, signal));
  deps.tasks.repeat("read Square's counts", 500, (signal) => recountStock(deps, signal));
  deps.tasks.repeat('mail fans', 1000, () => mailFans(deps));
}
