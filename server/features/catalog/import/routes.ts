import { type RequestHandler, Router } from 'express';
import * as z from 'zod';
import { IMPORT_UPLOAD } from '../../../contract/limits.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { receiveFile } from '../../../platform/uploads.ts';
import { readCopyProgress, retryPictureCopies } from '../picture-copies.ts';
import { sendSheet } from './export-sheet.ts';

/** On demand, with its libraries: most runs of the shop import nothing. */
export function loadImporter(): Promise<typeof import('./run-import.ts')> {
  return import('./run-import.ts');
}

const importQuery = z.object({
  pictures: z.stringbool('pictures must be true or false').default(true),
});

export function importAdminRoutes(deps: Deps): Router {
  const importFile =
    (dryRun: boolean): RequestHandler =>
    async (req, res) => {
      const { pictures } = parse(importQuery, req.query);
      const { content } = await receiveFile(req, res, IMPORT_UPLOAD);
      const { readListingFile, runImport } = await loadImporter();
      res.json(await runImport(deps, await readListingFile(content), { dryRun, pictures }));
    };

  return Router()
    .post('/api/admin/import/preview', importFile(true))
    .post('/api/admin/import', importFile(false))
    .get('/api/admin/import/products.csv', (_req, res) => sendSheet(deps, res))
    .get('/api/admin/import/pictures', async (_req, res) => {
      res.json(await readCopyProgress(deps.db));
    })
    .post('/api/admin/import/pictures/retry', async (_req, res) => {
      await retryPictureCopies(deps);
      res.json(await readCopyProgress(deps.db));
    });
}
