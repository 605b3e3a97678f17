import type { Handlers } from '../../platform/api/handlers.ts';
import { readSales } from './sales.ts';
import { readSetup } from './setup.ts';
import { readTroubles, retryFailedJobs } from './troubles.ts';
import { countWaiting, findLowStock } from './waiting.ts';

export const overviewHandlers = {
  'GET /admin/overview': async ({ deps }) => ({
    waiting: await countWaiting(deps),
    lowStock: await findLowStock(deps),
    troubles: await readTroubles(deps),
    ...(await readSetup(deps)),
  }),
  'GET /admin/overview/sales': ({ deps, query }) => readSales(deps, Number(query.days)),
  'POST /admin/overview/retry-jobs': async ({ deps }) => {
    await retryFailedJobs(deps);
    return {};
  },
} satisfies Partial<Handlers>;
