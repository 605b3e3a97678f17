import { pipeline } from 'node:stream/promises';
import { sql } from 'drizzle-orm';
import type { BackupList } from '../../contract/setup.ts';
import type { Handlers } from '../../platform/api/handlers.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { queueJob } from '../../platform/jobs.ts';
import { readOutages, withFileStore } from '../../platform/outages.ts';
import { confirmPassword, isSessionActive } from '../auth/index.ts';
import { KEPT_FOLDER } from './format.ts';
import { listKept, sizeOf } from './kept.ts';
import { makeBackupJob } from './make.ts';

const UNLOCKED_MS = 5 * 60_000;

async function listBackups(deps: Deps): Promise<BackupList> {
  const { db, config } = deps;
  // First, so that one which ends meanwhile is either under way or listed.
  const { rows } = await db.execute(sql`
    select from graphile_worker.jobs
    where task_identifier = ${makeBackupJob.name} and (locked_at is not null or attempts = 0)`);
  const backups = await withFileStore(deps, async (store) => {
    const found = [];
    for (const kept of await listKept(store)) {
      const size = await sizeOf(store, kept);
      if (size !== null) {
        found.push({ name: kept.name, size, createdAt: kept.createdAt.toISOString() });
      }
    }
    return found;
  });
  const failure = (await readOutages(db)).find(
    ({ service, successes }) => service === 'Backup' && successes === 0,
  );
  return {
    backups,
    isRunning: rows.length > 0,
    failure: failure?.message ?? null,
    isOnOwnDisk: !config.s3,
  };
}

export const backupHandlers = {
  'GET /admin/backups': ({ deps }) => listBackups(deps),
  'POST /admin/backups': async ({ deps }) => {
    if (!(await listBackups(deps)).isRunning) await queueJob(deps.db, makeBackupJob, null);
    return listBackups(deps);
  },
  'POST /admin/backups/unlock': async ({ deps, req, body }) => {
    await confirmPassword(deps, req, body.currentPassword);
    // Saving a session that was ended during the slow check would sign it in again.
    if (await isSessionActive(deps, req.sessionID)) {
      req.session.mayDownloadUntil = Date.now() + UNLOCKED_MS;
    }
    return {};
  },
  'GET /admin/backups/:name': async ({ deps, req, res, params: { name } }) => {
    if ((req.session.mayDownloadUntil ?? 0) < Date.now()) {
      throw new ShopError('FORBIDDEN', 'Give your password again to download a backup');
    }
    const file = await withFileStore(deps, (store) => store.get(KEPT_FOLDER + name));
    if (!file) throw new ShopError('NOT_FOUND', 'There is no such backup');
    res.attachment(name).set('Content-Length', String(file.size));
    // A download that she cancels is no failure.
    await pipeline(file.body, res).catch(() => undefined);
  },
} satisfies Partial<Handlers>;
