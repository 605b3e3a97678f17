import { eq } from 'drizzle-orm';
import { outages } from '../../db/schema/platform.ts';
import type { OnSkip } from '../adapters/payments/payments.ts';
import { type Storage, StorageError } from '../adapters/storage/storage.ts';
import type { Deps } from './deps.ts';
import { ShopError } from './errors.ts';
import { messageOf } from './logger.ts';

export type Service =
  | 'Square sync'
  | 'Square checkout'
  | 'Square orders'
  | 'Square order checks'
  | 'Square refunds'
  | 'Square restock'
  | 'USPS prices'
  | 'USPS address check'
  | 'File store'
  | 'Mail';

/** Runs a call to an outside service, and keeps a note for the owner while it fails. */
export async function watchService<Result>(
  { db, log }: Deps,
  service: Service,
  call: () => Promise<Result>,
): Promise<Result> {
  const result = await call().catch(async (error: unknown) => {
    const message = messageOf(error);
    log.warn({ service, reason: message }, `${service} failed`);
    await db
      .insert(outages)
      .values({ service, message })
      .onConflictDoUpdate({ target: outages.service, set: { message } });
    throw error;
  });
  await db.delete(outages).where(eq(outages.service, service));
  return result;
}

export function logSkipped({ log }: Deps): OnSkip {
  return ({ id }) => log.warn({ id }, 'Skipped an object from Square that could not be read');
}

/** Watches a call to the file store, and answers its failure with a 503 that says `message`. */
export async function withFileStore<Result>(
  deps: Deps,
  call: (store: Storage) => Promise<Result>,
  message = 'The file store is not answering. Try again in a moment.',
): Promise<Result> {
  try {
    return await watchService(deps, 'File store', () => call(deps.storage));
  } catch (error) {
    throw error instanceof StorageError ? new ShopError('UNAVAILABLE', message) : error;
  }
}
