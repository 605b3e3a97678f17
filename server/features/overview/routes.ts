import { Router } from 'express';
import * as z from 'zod';
import { SALES_PERIODS } from '../../contract/limits.ts';
import type { Overview } from '../../contract/overview.ts';
import type { Deps } from '../../platform/deps.ts';
import { parse } from '../../platform/errors.ts';
import { readSales } from './sales.ts';
import { readSetup } from './setup.ts';
import { readTroubles, retryFailedJobs } from './troubles.ts';
import { countWaiting, findLowStock } from './waiting.ts';

const salesQuery = z.object({
  days: z.enum(SALES_PERIODS, `days must be one of ${SALES_PERIODS.join(', ')}`).default('30'),
});

export function overviewRoutes(deps: Deps): Router {
  return Router()
    .get('/api/admin/overview', async (_req, res) => {
      res.json({
        waiting: await countWaiting(deps),
        lowStock: await findLowStock(deps),
        troubles: await readTroubles(deps),
        ...(await readSetup(deps)),
      } satisfies Overview);
    })
    .get('/api/admin/overview/sales', async (req, res) => {
      res.json(await readSales(deps, Number(parse(salesQuery, req.query).days)));
    })
    .post('/api/admin/overview/retry-jobs', async (_req, res) => {
      await retryFailedJobs(deps);
      res.json({});
    });
}
