import * as z from 'zod';
import { UNTRACKED_STOCK } from '../../../contract/limits.ts';
import type { SourceChanges } from '../catalog-source.ts';
import type { OnSkip } from '../payments.ts';
import type { SquareApi } from './client.ts';
import { id, latest, timestamp } from './fields.ts';
import { type Listing, readAllPages, readInBatches } from './paging.ts';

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
export type Count = z.infer<typeof count>;

function listing(
  { locationId }: SquareApi,
  which: { catalogObjectIds?: string[]; updatedAfter?: string },
  onSkip: OnSkip,
): Listing<Count> {
  const filter = {
    ...which,
    locationIds: [locationId],
    states: ['IN_STOCK' as const],
    limit: 1000,
  };
  return {
    name: 'read counts',
    key: 'counts',
    row: count,
    onSkip,
    send: async (sdk, cursor, options) =>
      (await sdk.inventory.batchGetCounts({ ...filter, cursor }, options)).response,
  };
}

function byVariation({ locationId }: SquareApi, rows: Count[]): Map<string, Count> {
  const ours = rows.filter((row) => row.locationId === locationId && row.state === 'IN_STOCK');
  // Square lists the newest first, and a map keeps the last.
  return new Map(ours.toReversed().map((row) => [row.catalogObjectId, row]));
}

/** What is in stock at our location, by variation. One that never had stock there is missing. */
export async function fetchCounts(
  api: SquareApi,
  ids: string[],
  onSkip: OnSkip,
): Promise<Map<string, Count>> {
  const rows = await readInBatches(api, ids, VARIATIONS_PER_CALL, (catalogObjectIds) =>
    listing(api, { catalogObjectIds }, onSkip),
  );
  return byVariation(api, rows);
}

export function wholeUnits(count: Count | undefined): number {
  return Math.min(Math.max(Math.floor(count?.quantity ?? 0), -UNTRACKED_STOCK), UNTRACKED_STOCK);
}

/** A count that cannot be read is NaN, which differs from any that is stored. */
export async function readCountChanges(
  api: SquareApi,
  since: Date | null,
): Promise<SourceChanges<number>> {
  const changed = new Map<string, number>();
  const which = { updatedAfter: since?.toISOString() };
  const rows = await readAllPages(
    api,
    listing(api, which, ({ id }) => changed.set(id, NaN)),
  );
  for (const [id, row] of byVariation(api, rows)) changed.set(id, wholeUnits(row));
  return { changed, newest: latest(rows.map(({ calculatedAt }) => calculatedAt)) };
}
