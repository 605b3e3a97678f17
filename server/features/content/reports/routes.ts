import { Router } from 'express';
import { MAX_SCREENSHOT_BYTES, SCREENSHOT_TOO_BIG } from '../../../contract/limits.ts';
import {
  idParams,
  reportChange,
  reportRequest,
  reportsQuery,
  SCREENSHOT_URL,
} from '../../../contract/reports.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { limitRate } from '../../../platform/rate-limit.ts';
import { specRoute } from '../../../platform/spec-route.ts';
import { receiveFile } from '../../../platform/uploads.ts';
import { createReport, deleteReport, listReports, markReport } from './reports.ts';
import { readScreenshot, saveScreenshot } from './screenshots.ts';

export function reportRoutes(deps: Deps): Router {
  const router = Router();

  router.post('/api/issues/screenshots', limitRate(deps, 'screenshot'), async (req, res) => {
    const upload = await receiveFile(req, res, {
      field: 'file',
      maxBytes: MAX_SCREENSHOT_BYTES,
      tooLarge: SCREENSHOT_TOO_BIG,
    });
    res.status(201).json(await saveScreenshot(deps, upload));
  });

  specRoute(deps, router, '/issues/report-issue').post(
    limitRate(deps, 'report'),
    async (req, res) => {
      res.json({ id: await createReport(deps, parse(reportRequest, req.body)) });
    },
  );

  return router;
}

export function reportAdminRoutes(deps: Deps): Router {
  const router = Router();

  router.get('/api/admin/reports', async (req, res) => {
    const list = await listReports(deps.db, parse(reportsQuery, req.query));
    res.json(list);
  });

  router.patch('/api/admin/reports/:id', async (req, res) => {
    const { id } = parse(idParams, req.params);
    const { done } = parse(reportChange, req.body);
    await markReport(deps.db, id, done);
    res.json({ id, done });
  });

  router.delete('/api/admin/reports/:id', async (req, res) => {
    const { id } = parse(idParams, req.params);
    await deleteReport(deps, id);
    res.json({ id });
  });

  router.get(`${SCREENSHOT_URL}:id`, async (req, res) => {
    const { contentType, content } = await readScreenshot(deps, parse(idParams, req.params).id);
    // A stranger made this file: it gets neither their name for it nor leave to run anything.
    res
      .set({
        'Content-Type': contentType,
        'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
        'Cache-Control': 'private, no-store',
      })
      .send(content);
  });

  return router;
}
