// The backups in the file store. A name holds its time, so the list outlives any restore.
import { and, eq, lt } from 'drizzle-orm';
import { orders } from '../../../db/schema/orders.ts';
import type { Storage } from '../../adapters/storage/storage.ts';
import type { Deps } from '../../platform/deps.ts';
import { DAY_MS } from '../../rules/days.ts';
import { KEPT_FOLDER } from './format.ts';

export interface Kept {
  name: string;
  createdAt: Date;
}

const NAME = /^dungeon-shop-(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d)Z\.tar\.gz$/;

export function nameFor(time: Date): string {
  return `dungeon-shop-${time.toISOString().slice(0, 19).replaceAll(':', '-')}Z.tar.gz`;
}

/** Newest first. */
export async function listKept(storage: Storage): Promise<Kept[]> {
  const kept = [];
  for await (const key of storage.list(KEPT_FOLDER)) {
    const name = key.slice(KEPT_FOLDER.length);
    if (NAME.test(name)) {
      kept.push({ name, createdAt: new Date(name.replace(NAME, '$1T$2:$3:$4Z')) });
    }
  }
  return kept.sort((a, b) => b.name.localeCompare(a.name));
}

export async function sizeOf(storage: Storage, { name }: Kept): Promise<number | null> {
  const file = await storage.get(KEPT_FOLDER + name);
  file?.body.destroy();
  return file?.size ?? null;
}

/** All but the newest two, and the newest of each of the last five days and four weeks that have one. */
export function findSurplus(kept: Kept[]): Kept[] {
  const newestOfEach = (days: number, count: number): Kept[] => {
    const periodOf = ({ createdAt }: Kept): number =>
      Math.floor(createdAt.getTime() / (days * DAY_MS));
    return kept
      .filter((one) => kept.find((other) => periodOf(other) === periodOf(one)) === one)
      .slice(0, count);
  };
  const wanted = [...kept.slice(0, 2), ...newestOfEach(1, 5), ...newestOfEach(7, 4)];
  return kept.filter((one) => !wanted.includes(one));
}

/** Older than two days. With none at all, that is once there have been real sales for as long. */
export async function isBackupOld({ db, storage }: Deps): Promise<boolean> {
  const limit = new Date(Date.now() - 2 * DAY_MS);
  // The file store's own notice says when it is down.
  const kept = await listKept(storage).catch(() => null);
  if (!kept) return false;
  if (kept[0]) return kept[0].createdAt < limit;
  const [sale] = await db
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.mode, 'production'), lt(orders.paidAt, limit)))
    .limit(1);
  return sale !== undefined;
}
