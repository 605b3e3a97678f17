import * as z from 'zod';
import { UNTRACKED_STOCK } from '../../../contract/limits.ts';
import type { OnSkip } from '../payments.ts';
import type { SquareApi } from './client.ts';
import { id, timestamp } from './fields.ts';
import { readInBatches } from './paging.ts';

/** Square documents no limit, and integrators assume 1,000. */
export const VARIATIONS_PER_CALL = 500;

const count = z.object({
  catalogObjectId: id,
  locationId: id,
  state: z.string(),
  quantity: z
    .string()
    .regex(/^-?\d+(\.\d+)?$/)
    .transform(Number),
  calculatedAt: timestamp.nullish(),
});
type Count = z.infer<typeof count>;

/** What is in stock at our location, by variation. One that never had stock there is missing. */
export async function fetchCounts(
  api: SquareApi,
  ids: string[],
  onSkip: OnSkip,
): Promise<Map<string, Count>> {
  const filter = { locationIds: [api.locationId], states: ['IN_STOCK' as const], limit: 1000 };
  const rows = await readInBatches(api, ids, VARIATIONS_PER_CALL, (catalogObjectIds) => ({
    name: 'read counts',
    key: 'counts',
    row: count,
    onSkip,
    send: async (sdk, cursor, options) =>
      (await sdk.inventory.batchGetCounts({ ...filter, catalogObjectIds, cursor }, options))
        .response,
  }));
  const ours = rows.filter((row) => row.locationId === api.locationId && row.state === 'IN_STOCK');
  // Square lists the newest first, and a map keeps the last.
  return new Map(ours.toReversed().map((row) => [row.catalogObjectId, row]));
}

export async function readCounts(
  api: SquareApi,
  variationIds: string[],
  onSkip: OnSkip,
): Promise<Map<string, number>> {
  const counts = await fetchCounts(api, variationIds, onSkip);
  return new Map(
    variationIds.map((variationId) => {
      const units = Math.floor(counts.get(variationId)?.quantity ?? 0);
      return [variationId, Math.min(Math.max(units, -UNTRACKED_STOCK), UNTRACKED_STOCK)];
    }),
  );
}
