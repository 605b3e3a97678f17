import { z } from 'zod';
import {
  body,
  calendarDay,
  isoTime,
  moment,
  newId,
  orNone,
  text,
  uuid,
  wholeNumber,
} from './fields.ts';
import { MAX_VARIANTS } from './limits.ts';

const units = (label: string): z.ZodInt => wholeNumber(label, 1, 100_000);

export const newRun = body({
  id: newId,
  productId: uuid('Product'),
  closesAt: moment('The closing time'),
  shipsBy: calendarDay,
  goal: orNone(units('The goal')),
  cap: orNone(units('The cap')).describe('For all of its variants together'),
}).refine(({ goal, cap }) => !goal || !cap || goal <= cap, {
  path: ['goal'],
  error: 'The goal cannot be above the cap',
});
export type NewRun = z.infer<typeof newRun>;

export const runDelay = body({
  shipsBy: orNone(calendarDay).describe(
    'Null when she cannot name a day, which also closes the run',
  ),
  reason: text('Reason', 500).default(''),
}).refine(({ shipsBy, reason }) => shipsBy ?? reason, {
  path: ['reason'],
  error: 'With no new day, buyers must be told why',
});
export type RunDelay = z.infer<typeof runDelay>;

export const runArrival = body({
  items: z
    .array(
      z.object({
        product: uuid('product'),
        quantity: wholeNumber('The number that came', 0, 100_000),
      }),
      'items must be a list',
    )
    .max(MAX_VARIANTS)
    .default([])
    .describe('By variant. Of one that is left out, all that was ordered came'),
}).prefault({});
export type RunArrival = z.infer<typeof runArrival>;

export const publicRun = z.object({
  closesAt: isoTime,
  shipsBy: z.iso.date().nullable(),
  goal: z.int().nullable(),
  cap: z.int().nullable(),
  isOpen: z.boolean(),
});
export type PublicRun = z.infer<typeof publicRun>;

export const ownerRun = publicRun
  .omit({ isOpen: true })
  .extend({
    id: z.guid(),
    productId: z.guid(),
    name: z.string(),
    status: z.enum(['open', 'closed', 'arrived', 'cancelled']),
    ordered: z.int().describe('Units that are paid for, and not refunded'),
    variants: z.array(z.object({ id: z.guid(), name: z.string(), ordered: z.int() })),
    isCountedBySquare: z.boolean(),
    needsChoice: z.boolean().describe('It missed its goal, and she has yet to go ahead or cancel'),
    warning: z.string().nullable().describe('What she must see to'),
    unanswered: z
      .int()
      .describe('Orders that will be refunded unless their buyers agree to the delay'),
    refunding: z.int().describe('Orders whose refund is under way'),
    failedRefunds: z.array(z.int()).describe('Order numbers'),
    shortOrders: z.array(z.int()).describe('The numbers of those for which too few arrived'),
  })
  .meta({ id: 'Run' });
export type OwnerRun = z.infer<typeof ownerRun>;

export const runList = z.object({ runs: z.array(ownerRun).describe('The newest hundred') });

export const delayReply = z.object({
  number: z.int(),
  name: z.string(),
  shipsBy: z.iso.date().nullable(),
  reason: z.string(),
  answerBy: z.iso.date().nullable().describe('Without an answer by then, it is refunded'),
  state: z.enum(['asked', 'agreed', 'cancelled', 'arrived']),
});
export type DelayReply = z.infer<typeof delayReply>;

export const delayAgreement = body({
  shipsBy: calendarDay.nullable().describe('The day that the buyer saw'),
});
