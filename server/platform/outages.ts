import { eq } from 'drizzle-orm';
import { param, prepared } from '../../db/prepared.ts';
import { outages } from '../../db/schema/platform.ts';
import type { OnSkip } from '../adapters/payments/payments.ts';
import { type Storage, StorageError } from '../adapters/storage/storage.ts';
import type { Deps } from './deps.ts';
import { ShopError } from './errors.ts';
import { messageOf } from './logger.ts';

export type Service =
  | 'Square sync'
  | 'Square counts'
  | 'Square checkout'
  | 'Square orders'
  | 'Square order checks'
  | 'Square refunds'
  | 'Square restock'
  | 'Square new items'
  | 'Square till'
  | 'USPS prices'
  | 'USPS address check'
  | 'File store'
  | 'Mail';

export async function noteOutage(
  { db, log }: Deps,
  service: Service,
  error: unknown,
): Promise<void> {
  const message = messageOf(error);
  log.warn({ service, reason: message }, `${service} failed`);
  await db
    .insert(outages)
    .values({ service, message })
    .onConflictDoUpdate({ target: outages.service, set: { message } });
}

const deleteOutage = prepared((db) =>
  db
    .delete(outages)
    .where(eq(outages.service, param('service')))
    .prepare('delete_outage'),
);

/** Runs a call to an outside service, and keeps a note for the owner while it fails. */
export async function watchService<Result>(
  deps: Deps,
  service: Service,
  call: () => Promise<Result>,
): Promise<Result> {
  const result = await call().catch(async (error: unknown) => {
    await noteOutage(deps, service, error);
    throw error;
  });
  await deleteOutage(deps.db).execute({ service });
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
    if (!(error instanceof StorageError)) throw error;
    throw Object.assign(new ShopError('UNAVAILABLE', message), { cause: error });
  }
}
