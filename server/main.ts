import { createApp } from './app.ts';
import { prepareGallery } from './features/content/index.ts';
import { keepSweepingOrders } from './features/orders/index.ts';
import { prepareCatalog } from './features/sync/index.ts';
import { JOBS } from './jobs.ts';
import { serveLive } from './live.ts';
import type { Cleanup } from './platform/cleanup.ts';
import type { Deps } from './platform/deps.ts';
import { listen } from './platform/http-server.ts';
import { runJobs } from './platform/jobs.ts';

/** Readies the data and answers requests and sockets. */
export async function serve(deps: Deps, cleanup: Cleanup): Promise<void> {
  await prepareCatalog(deps);
  await prepareGallery(deps);
  const server = await listen(createApp(deps), deps.config, cleanup);
  cleanup.add(serveLive(deps, server));
}

/** Does what no request asks for: jobs, polling and expiry. */
export async function work(deps: Deps, cleanup: Cleanup): Promise<void> {
  cleanup.add(await runJobs(deps, JOBS));
  // Second, since it may load Square's SDK, which on a slow machine times out the queue's start.
  cleanup.add(keepSweepingOrders(deps));
}
