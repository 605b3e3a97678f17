import { skipToken, useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AdminOrder } from '#contract/admin-orders.ts';
import type { AdminRefund, RefundPurpose, RefundRequest, RestPostage } from '#contract/refunds.ts';
import { formatCents } from '#rules/money.ts';
import { sum } from '#rules/pricing.ts';
import { api, type Change, isRefusal } from '#lib/api.ts';
import { notify, toastFailure } from '#lib/notify.ts';
import { useRequestId } from '#lib/use-request-id.ts';
import { describeRefusal } from './describe-refund.ts';
import { ORDERS_KEY, refreshOrders, showingOrder, showOrder } from './order-api.ts';

export type RefundChoice = Partial<Omit<RefundRequest, 'id' | 'refundsSeen'>>;

/** `order` is as she saw it when she chose. */
interface Attempt {
  order: AdminOrder;
  choice: RefundChoice;
}

/** `refused`: Square paid none of it. `outdated`: the order has had other refunds meanwhile. */
type RefundOutcome = 'made' | 'refused' | 'outdated' | 'unclear units';

/** A refund has a part for each payment that it goes back to. */
function report(parts: AdminRefund[]): RefundOutcome {
  const standing = parts.filter(({ status }) => status !== 'failed');
  const amount = formatCents(sum(standing.map((part) => part.amount)));
  for (const part of parts) if (part.status === 'failed') notify.error(describeRefusal(part));
  if (standing.length === 0) return 'refused';
  const done = standing.every(({ source }) => source === 'shop') ? 'Refunded' : 'Recorded';
  if (standing.every(({ status }) => status === 'completed')) notify.success(`${done} ${amount}`);
  else notify.info(`The refund of ${amount} is under way`);
  return 'made';
}

/**
 * Trying again after a lost reply reuses the id, so it refunds only once. A refusal is one more
 * refund on the order, so trying again after that gets a new id. So does another choice, which
 * `refundsSeen` stops if the first was made.
 */
export function useRefund(
  onDone: (outcome: RefundOutcome) => void,
): Change<Attempt, AdminRefund[]> {
  const idFor = useRequestId();
  return useMutation({
    async mutationFn({ order: { number, refunds: seen }, choice }) {
      const id = idFor(JSON.stringify([number, seen.length, choice]));
      const { refunds } = await api('POST /admin/orders/:number/refunds', {
        params: { number },
        body: { ...choice, id, refundsSeen: seen.length },
      });
      return refunds.filter(({ id }) => !seen.some((earlier) => earlier.id === id));
    },
    async onSuccess(parts) {
      await refreshOrders();
      onDone(report(parts));
    },
    async onError(error) {
      if (isRefusal(error, 'PAYMENTS_UNAVAILABLE')) notify.error(error.message);
      else notify.failure(error, 'There was no answer. Try again: it will not be refunded twice.');
      await refreshOrders();
      if (isRefusal(error, 'WHICH_UNITS')) onDone('unclear units');
      if (isRefusal(error, 'REFUNDS_BLOCKED', 'NOT_CHARGED_BACK')) onDone('refused');
      if (isRefusal(error, 'REFUNDS_CHANGED', 'REFUND_UNEXPLAINED', 'ALREADY_REFUNDED')) {
        onDone('outdated');
      }
    },
  });
}

export function useExplainRefund(
  number: number,
  id: string,
  onDone: () => void,
): Change<RefundPurpose, AdminOrder> {
  return useMutation({
    mutationFn: (body) =>
      api('PUT /admin/orders/:number/refunds/:id/purpose', { params: { number, id }, body }),
    ...showingOrder(number, toastFailure),
    onSuccess: (order) => showOrder(order).then(onDone),
  });
}

/** Asks only for an order that shares its parcel. */
export function useRestPostage({ number, otherNumbers }: AdminOrder): UseQueryResult<RestPostage> {
  return useQuery({
    queryKey: [...ORDERS_KEY, 'rest postage', number],
    queryFn:
      otherNumbers.length > 0
        ? () => api('GET /admin/orders/:number/rest-postage', { params: { number } })
        : skipToken,
    gcTime: 0,
  });
}

/** What combined orders paid beyond one parcel's postage, and the order that it goes back on. */
export function useSparePostage({
  number,
  otherNumbers,
}: AdminOrder): UseQueryResult<{ amount: number; payer: AdminOrder }> {
  return useQuery({
    queryKey: [...ORDERS_KEY, 'spare postage', number, otherNumbers],
    async queryFn() {
      const spare = await api('GET /admin/orders/:number/spare-postage', { params: { number } });
      const payer = await api('GET /admin/orders/:number', { params: { number: spare.number } });
      return { amount: spare.amount, payer };
    },
    gcTime: 0,
  });
}
