import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { OrderReply } from '../../../../../server/contract/orders.ts';
import { api, orNull } from '../../../lib/api.ts';
import { storage } from '../../../lib/storage.ts';

const POLL_MS = 2000;
const SLOW_POLL_MS = 10_000;
const QUICK_POLLS = 15;

export function orderKey(token: string | undefined): unknown[] {
  return ['order', token];
}

export function orderPath(token: string): string {
  return `/orders/${encodeURIComponent(token)}`;
}

/** Follows an order until it stops being pending. Null when there is no such order. */
export function useOrder(token: string | undefined): UseQueryResult<OrderReply | null> {
  return useQuery({
    queryKey: orderKey(token),
    queryFn: token ? () => orNull(api('GET /orders/:token', { params: { token } })) : skipToken,
    refetchInterval: ({ state }) =>
      state.data?.status === 'pending' &&
      (state.dataUpdateCount < QUICK_POLLS ? POLL_MS : SLOW_POLL_MS),
  });
}

export function isPaid({ status }: OrderReply): boolean {
  return status === 'paid' || status === 'shipped';
}

/** Lets the empty cart link to the order, since the success page redirects after five seconds. */
const LAST_ORDER_KEY = 'lastOrder';

export function rememberOrder(token: string): void {
  storage.set(LAST_ORDER_KEY, token);
}

/** The token of the last order that this browser saw paid. */
export function lastOrder(): string | null {
  return storage.get(LAST_ORDER_KEY);
}
