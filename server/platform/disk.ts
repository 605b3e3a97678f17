import { statfs } from 'node:fs/promises';
import { defaultDataDir } from '../../db/embedded/data-dir.ts';
import type { Config } from './config.ts';

export const DISK_FULL =
  "The server's disk is full. Free some space on it, or give it a larger one.";

/** With less than this, writes already fail. */
const FULL_BYTES = 1024 * 1024;
const FULL_CODES = ['ENOSPC', 'EDQUOT', '53100', 'XMinioStorageFull'];

/** In bytes. Null when the shop keeps nothing on this machine. */
export async function readDisk(config: Config): Promise<{ free: number; size: number } | null> {
  if (config.databaseUrl && config.s3) return null;
  const disk = await statfs(config.dataDir ?? defaultDataDir()).catch(() => null);
  return disk && { free: disk.bavail * disk.bsize, size: disk.blocks * disk.bsize };
}

function saysFull(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = error.name } = error as NodeJS.ErrnoException;
  return FULL_CODES.includes(code) || saysFull(error.cause);
}

/** A full disk also fails things in ways that do not name it, such as by stopping the database. */
export async function isDueToFullDisk(config: Config, error: unknown): Promise<boolean> {
  return saysFull(error) || ((await readDisk(config))?.free ?? Infinity) < FULL_BYTES;
}
