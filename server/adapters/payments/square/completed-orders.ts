import type { Square } from 'square';
import { z } from 'zod';
import type { CompletedOrder } from '../catalog-source.ts';
import type { OnSkip } from '../payments.ts';
import type { SquareApi } from './client.ts';
import { cents, id, list, timestamp } from './fields.ts';
import { readAllPages } from './paging.ts';

const completed = z.object({
  id,
  createdAt: timestamp.nullish(),
  closedAt: timestamp,
  totalMoney: cents.nullish(),
  returnAmounts: z.object({ totalMoney: cents.nullish() }).nullish(),
  returns: list(z.object({ sourceOrderId: id.nullish() })),
  lineItems: list(z.object({ catalogObjectId: id.nullish(), quantity: z.coerce.number() })),
});

/** A search must be sorted by the time that it filters on. */
export async function listCompletedOrders(
  api: SquareApi,
  since: Date,
  onSkip: OnSkip,
): Promise<CompletedOrder[]> {
  const query: Square.SearchOrdersQuery = {
    filter: {
      dateTimeFilter: { closedAt: { startAt: since.toISOString() } },
      stateFilter: { states: ['COMPLETED'] },
    },
    sort: { sortField: 'CLOSED_AT' },
  };
  const request = { locationIds: [api.locationId], query, limit: 1000 };
  const orders = await readAllPages(api, {
    name: 'search orders',
    key: 'orders',
    row: completed,
    onSkip,
    send: (sdk, cursor, options) => sdk.orders.search({ ...request, cursor }, options),
  });
  return orders.map((order) => {
    const units = new Map<string, number>();
    for (const { catalogObjectId, quantity } of order.lineItems) {
      if (catalogObjectId) {
        units.set(catalogObjectId, (units.get(catalogObjectId) ?? 0) + Math.ceil(quantity));
      }
    }
    return {
      id: order.id,
      returnsOf: order.returns.flatMap(({ sourceOrderId }) => sourceOrderId ?? []),
      // Square may backdate only one of the two for a sale that was made offline.
      soldAt:
        order.createdAt && order.createdAt < order.closedAt ? order.createdAt : order.closedAt,
      total: (order.totalMoney ?? 0) - (order.returnAmounts?.totalMoney ?? 0),
      units: Object.fromEntries(units),
    };
  });
}
