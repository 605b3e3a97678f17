import * as z from 'zod';
import { isoTime, nextCursor } from './fields.ts';

const movementReason = z.enum([
  'opening',
  'counted',
  'imported',
  'sold',
  'restocked',
  'square',
  'went_live',
  'arrived',
  'event',
  'linked',
]);
export type MovementReason = z.infer<typeof movementReason>;

export const stockHistoryQuery = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,9}$/, 'That cursor is not valid')
    .transform(Number)
    .optional(),
});

export const stockHistory = z.object({
  movements: z
    .array(
      z.object({
        id: z.int(),
        variantId: z.guid(),
        change: z.int(),
        count: z.int().describe('After the change, with held units included'),
        reason: movementReason,
        orderNumber: z.int().nullable(),
        at: isoTime,
      }),
    )
    .describe('Newest first'),
  cursor: nextCursor,
});
export type StockHistory = z.infer<typeof stockHistory>;
