import * as z from 'zod';
import type { OnSkip } from '../payments.ts';
import type { SquareApi } from './client.ts';
import { id } from './fields.ts';
import { readAllPages } from './paging.ts';

/** In these states the seller keeps the money. */
const SETTLED_DISPUTES = ['WON', 'INQUIRY_CLOSED'];

const dispute = z.object({ state: z.string(), disputedPayment: z.object({ paymentId: id }) });

export async function listDisputedPayments(api: SquareApi, onSkip: OnSkip): Promise<string[]> {
  const disputes = await readAllPages(api, {
    name: 'list disputes',
    key: 'disputes',
    row: dispute,
    onSkip,
    send: async (sdk, cursor, options) =>
      (await sdk.disputes.list({ locationId: api.locationId, cursor }, options)).response,
  });
  return disputes
    .filter(({ state }) => !SETTLED_DISPUTES.includes(state))
    .map(({ disputedPayment }) => disputedPayment.paymentId);
}
