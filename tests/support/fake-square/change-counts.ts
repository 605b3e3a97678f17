import * as z from 'zod';
import { countOf, findVariation, setCount } from './inventory.ts';
import { once, parse, refuse } from './protocol.ts';
import { LOCATION, newId, type State } from './state.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

const adjustment = z.strictObject({
  reference_id: z.string().max(255).optional(),
  catalog_object_id: z.string(),
  quantity: z.string().regex(/^[1-9]\d*$/),
  from_state: z.enum(['NONE', 'IN_STOCK']),
  to_state: z.enum(['IN_STOCK', 'SOLD']),
  from_location_id: z.literal(LOCATION),
  to_location_id: z.literal(LOCATION),
  occurred_at: z.iso.datetime({ offset: true }).refine((time) => {
    const age = Date.now() - Date.parse(time);
    // A database in a container may have a clock of its own.
    return age > -5000 && age < DAY_MS;
  }),
});

const changeRequest = z.strictObject({
  idempotency_key: z.string().min(1).max(128),
  changes: z.array(z.strictObject({ type: z.literal('ADJUSTMENT'), adjustment })),
});

export function changeCounts(state: State, body: unknown) {
  const request = parse(changeRequest, body);
  return once(state, request.idempotency_key, request, () => ({
    counts: request.changes.map(({ type, adjustment }) => {
      const { catalog_object_id: variationId, quantity } = adjustment;
      if (!findVariation(state, variationId)) refuse(400, 'NOT_FOUND');
      const isReceipt = adjustment.to_state === 'IN_STOCK';
      if (isReceipt !== (adjustment.from_state === 'NONE')) refuse(400, 'INVALID_VALUE');
      const had = Number(countOf(state, variationId)?.quantity ?? 0);
      const count = setCount(state, variationId, had + Number(quantity) * (isReceipt ? 1 : -1));
      const wire = { type, adjustment: { ...adjustment, id: newId('ADJUSTMENT') } };
      state.changes.push({ variationId, locationId: LOCATION, at: count.calculated_at, wire });
      return count;
    }),
  }));
}
