import { execFile, spawnSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { databaseAccount } from '../../db/embedded/account.ts';
import { prepareBinaries } from '../../db/embedded/binaries.ts';
import { readLock } from '../../db/embedded/cluster.ts';
import { openEmbeddedDatabase } from '../../db/embedded/launcher.ts';

/** A server that no other test uses, so that this one may stop it. */
export async function startOwnPostgres() {
  const folder = await mkdtemp(path.join(tmpdir(), 'dungeon-shop-outage-'));
  const { url, release } = await openEmbeddedDatabase(folder);
  const program = path.join(await prepareBinaries(folder), 'pg_ctl');
  const cluster = path.join(folder, 'postgres');
  const control = (...args: string[]) =>
    promisify(execFile)(program, [...args, '--wait', `--pgdata=${cluster}`], {
      ...databaseAccount,
      cwd: '/',
      env: { LC_ALL: 'C' },
    });

  return {
    url,
    /** `immediate` is as good as a crash. */
    stop: (mode: 'fast' | 'immediate') => control('stop', `--mode=${mode}`),
    /** `restart` reuses the last options, and so the port. */
    resume: () => control('restart', `--log=${cluster}/server.log`),
    /** Stops its every process. Returns the function that lets them go on, once. */
    async freeze() {
      const { pid } = await readLock({ binaries: '', folder: cluster });
      const { stdout } = await promisify(execFile)('pgrep', ['-P', String(pid)]);
      const pids = [pid, ...stdout.trim().split('\n').map(Number)];
      const signal = (name: string) => (each: number) =>
        spawnSync('kill', [`-${name}`, String(each)]);
      pids.forEach(signal('STOP'));
      return () => pids.splice(0).forEach(signal('CONT'));
    },
    async drop() {
      await release();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
