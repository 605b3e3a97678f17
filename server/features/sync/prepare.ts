import { ne } from 'drizzle-orm';
import { syncs } from '../../../db/schema/sync.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import { deadline } from '../../platform/deadline.ts';
import type { Deps } from '../../platform/deps.ts';
import {
  changeCatalog,
  queueCatalogSync,
  showDemoCatalog,
  withdrawSquareCatalog,
} from '../catalog/index.ts';
import { syncCatalog } from './sync.ts';

const FIRST_SYNC_WAIT_MS = 15_000;

/** Shows the demo's products or Square's, whichever this start is configured for. */
export async function chooseSource(deps: Deps): Promise<void> {
  const { mode } = deps.payments;
  await changeCatalog(deps, async (tx) => {
    // Sandbox and production have different catalogues, so a change between them starts afresh.
    const stale = await tx.delete(syncs).where(ne(syncs.source, mode)).returning();
    if (stale.length > 0) await withdrawSquareCatalog(tx);
    await showDemoCatalog(tx, mode === 'demo');
  });
}

/** Only the very first sync is waited for, since until then there is nothing to show. */
export async function prepareCatalog(deps: Deps): Promise<void> {
  await chooseSource(deps);
  if (!deps.catalogSource) return;
  if ((await deps.db.$count(syncs)) === 0) {
    try {
      await syncCatalog(deps, deadline(FIRST_SYNC_WAIT_MS));
      return;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
    }
  }
  await queueCatalogSync(deps.db);
}
