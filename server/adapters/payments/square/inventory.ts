import * as z from 'zod';
import { UNTRACKED_STOCK } from '../../../contract/limits.ts';
import type { Restock } from '../payments.ts';
import type { SquareApi } from './client.ts';
import { id, timestamp } from './fields.ts';
import { readInBatches } from './paging.ts';

/** Square documents no limit, and integrators assume 1,000. */
const VARIATIONS_PER_CALL = 500;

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
export async function fetchCounts(api: SquareApi, ids: string[]): Promise<Map<string, Count>> {
  const filter = { locationIds: [api.locationId], states: ['IN_STOCK' as const], limit: 1000 };
  const rows = await readInBatches(api, ids, VARIATIONS_PER_CALL, (catalogObjectIds) => ({
    name: 'read counts',
    key: 'counts',
    row: count,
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
): Promise<Map<string, number>> {
  const counts = await fetchCounts(api, variationIds);
  return new Map(
    variationIds.map((variationId) => {
      const units = Math.floor(counts.get(variationId)?.quantity ?? 0);
      return [variationId, Math.min(Math.max(units, -UNTRACKED_STOCK), UNTRACKED_STOCK)];
    }),
  );
}

/** Square may record a change before the time that we have for it. */
const LOOK_BACK_MS = 24 * 60 * 60 * 1000;

const optionalText = z.string().nullish();

const change = z.object({
  adjustment: z
    .object({
      catalogObjectId: id,
      toState: optionalText,
      fromLocationId: optionalText,
      transactionId: optionalText,
      referenceId: optionalText,
    })
    .nullish(),
  physicalCount: z
    .object({
      catalogObjectId: id,
      state: optionalText,
      locationId: optionalText,
      occurredAt: timestamp.nullish(),
    })
    .nullish(),
});
export type Change = z.infer<typeof change>;

export function fetchChanges(api: SquareApi, ids: string[], since: Date): Promise<Change[]> {
  const updatedAfter = new Date(since.getTime() - LOOK_BACK_MS).toISOString();
  const filter = { locationIds: [api.locationId], updatedAfter, limit: 1000 };
  return readInBatches(api, ids, VARIATIONS_PER_CALL, (catalogObjectIds) => ({
    name: 'read inventory changes',
    key: 'changes',
    row: change,
    send: async (sdk, cursor, options) =>
      (await sdk.inventory.batchGetChanges({ ...filter, catalogObjectIds, cursor }, options))
        .response,
  }));
}

/** A count of the shelf includes whatever happened before it. */
export function isLaterRecount(
  { physicalCount: recount }: Change,
  variationId: string,
  time: Date,
  locationId: string,
): boolean {
  return (
    recount?.catalogObjectId === variationId &&
    recount.state === 'IN_STOCK' &&
    recount.locationId === locationId &&
    recount.occurredAt != null &&
    recount.occurredAt > time
  );
}

export async function restock(
  api: SquareApi,
  { id, variationId, quantity, refundedAt, sentAt }: Restock,
): Promise<void> {
  const { locationId } = api;
  // An idempotency key does not last for ever, but the history does.
  const changes = await fetchChanges(api, [variationId], refundedAt);
  const included = changes.some(
    (change) =>
      change.adjustment?.referenceId === id ||
      isLaterRecount(change, variationId, refundedAt, locationId),
  );
  if (included) return;

  const adjustment = {
    referenceId: id,
    catalogObjectId: variationId,
    quantity: String(quantity),
    fromState: 'NONE',
    toState: 'IN_STOCK',
    fromLocationId: locationId,
    toLocationId: locationId,
    occurredAt: sentAt.toISOString(),
  } as const;
  const idempotencyKey = `${id}:${sentAt.getTime()}`;
  await api.call({
    name: 'restock',
    send: (sdk, options) =>
      sdk.inventory.batchCreateChanges(
        { idempotencyKey, changes: [{ type: 'ADJUSTMENT', adjustment }] },
        options,
      ),
    reply: z.object({ counts: z.array(z.unknown()) }),
  });
}
