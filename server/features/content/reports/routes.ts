import type { Handlers } from '../../../platform/api/handlers.ts';
import { createReport, deleteReport, listReports, markReport } from './reports.ts';
import { readScreenshot, saveScreenshot } from './screenshots.ts';

export const reportHandlers = {
  'POST /issues/screenshots': ({ deps, file }) => saveScreenshot(deps, file),
  'POST /issues/report-issue': async ({ deps, body }) => ({ id: await createReport(deps, body) }),
  'GET /admin/reports': ({ deps, query }) => listReports(deps.db, query),
  'PATCH /admin/reports/:id': async ({ deps, params: { id }, body: { done } }) => {
    await markReport(deps.db, id, done);
    return { id, done };
  },
  'DELETE /admin/reports/:id': async ({ deps, params }) => {
    await deleteReport(deps, params.id);
    return params;
  },
  'GET /admin/screenshots/:id': async ({ deps, params, res }) => {
    const { contentType, content } = await readScreenshot(deps, params.id);
    // A stranger made this file, so it is sent without its name and may run nothing.
    res.set({
      'Content-Type': contentType,
      'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
      'Cache-Control': 'private, no-store',
    });
    res.send(content);
  },
} satisfies Partial<Handlers>;
