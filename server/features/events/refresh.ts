import { eq } from 'drizzle-orm';
import { events } from '../../../db/schema/events.ts';
import type { VariantRow } from '../../../db/schema/stock.ts';
import { urgent } from '../../adapters/payments/payments.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import { deadline } from '../../platform/deadline.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { tryRefreshCounts } from '../sync/index.ts';
import { readEventLines } from './lines.ts';
import { readTill } from './till.ts';

const TILL_TIMEOUT_MS = 5000;

/** The till first, so that the counts include what it has reported. Without an answer, what is stored must do. */
export async function refreshEvent(
  deps: Deps,
  id: string,
  others: VariantRow[] = [],
): Promise<{ isFresh: boolean }> {
  const isFresh = await readTill(deps, urgent(deadline(TILL_TIMEOUT_MS))).then(
    () => true,
    (error: unknown) => {
      if (error instanceof ProviderError || error instanceof ShopError) return false;
      throw error;
    },
  );
  const lines = await readEventLines(deps.db, eq(events.id, id));
  await tryRefreshCounts(deps, [...lines.map(({ variant }) => variant), ...others]);
  return { isFresh };
}
