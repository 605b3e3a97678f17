import * as z from 'zod';
import { body, cents, flag, idReply, isoTime, quantity, uuid, wholeNumber } from './fields.ts';
import { MAX_PRICE } from './limits.ts';
import { chosenLine, namesEachOnce, refundSource, refundStatus } from './orders.ts';

const refundedLine = chosenLine.extend({
  shipped: wholeNumber('shipped', 0, MAX_PRICE)
    .optional()
    .describe('How many of these had left. Needed when they could be either'),
});

const refundedThings = {
  lines: z
    .array(refundedLine, 'lines must be a list')
    .refine(namesEachOnce, 'Name each line once')
    .default([]),
  postage: flag('postage').default(false),
  restock: flag('restock').default(false),
};

/** With no lines and no postage, the refund was for nothing that ships. */
export const refundPurpose = body(refundedThings);
export type RefundPurpose = z.infer<typeof refundPurpose>;

export const refundRequest = body({
  id: uuid('id').describe('Made up by the caller, so that a repeat is the same refund'),
  ...refundedThings,
  postageAmount: wholeNumber('postageAmount', 1, MAX_PRICE)
    .optional()
    .describe('Only this much of the postage, in cents, and no lines'),
  retry: uuid('retry').optional().describe('Send what is `owed` of that refund, and nothing else'),
  elsewhere: flag('elsewhere')
    .default(false)
    .describe('Only record it: she paid it back another way'),
  chargeback: flag('chargeback')
    .optional()
    .describe('Only record it: a chargeback that she lost has taken this money'),
  /** How many refunds the form showed. If the order has more by now, the request is refused. */
  refundsSeen: z.int('refundsSeen must be the number of refunds that the order had').min(0),
  amount: z.int('amount must be a number of cents').optional().describe('Only compared'),
});
export type RefundRequest = z.infer<typeof refundRequest>;

export const adminRefund = z.object({
  id: z.guid(),
  status: refundStatus,
  source: refundSource,
  external: z.boolean().describe('Its source is `dashboard`'),
  elsewhere: z.boolean().describe('Its source is `recorded`'),
  failure: z.string().nullable().describe('Why it failed'),
  isPart: z.boolean().describe('It is one part of a refund that went back by several payments'),
  owed: cents.describe('Of a part that failed while others stand: what must still be sent'),
  amount: cents.describe('In cents, with shipping and tax'),
  shipping: cents,
  forPostage: cents
    .nullable()
    .describe('In place of shipping, if she explained it after its month was filed'),
  tax: cents,
  lines: z.array(idReply.extend({ quantity, shipped: z.int().describe('How many had left') })),
  restock: z.enum(['no', 'waiting', 'unsure', 'done']),
  likelyPurpose: z
    .object({ lines: z.array(idReply.extend({ quantity })), postage: z.boolean() })
    .nullable()
    .describe("Only for a part refund from Square's dashboard that she has yet to explain"),
  createdAt: isoTime,
});
export type AdminRefund = z.infer<typeof adminRefund>;

export const restPostage = z.object({
  numbers: z.array(z.int()).describe("The parcel's other orders that have something to ship"),
  needs: cents.describe('What they would cost to send'),
  paid: cents.describe('The postage that the other orders hold'),
});
export type RestPostage = z.infer<typeof restPostage>;
