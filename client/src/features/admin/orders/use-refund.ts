import { useState } from 'react';
import type {
  AdminOrder,
  AdminRefund,
  RefundRequest,
} from '../../../../../server/contract/admin-orders.ts';
import { formatCents } from '../../../../../server/rules/money.ts';
import { api, ApiError } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { randomUuid } from '../../../lib/uuid.ts';
import { useOrderChange } from './order-queries.ts';

type Choice = Omit<RefundRequest, 'id' | 'refundsSeen'>;

function report({ status, amount }: AdminRefund): void {
  const sum = formatCents(amount);
  if (status === 'completed') notify.success(`Refunded ${sum}`);
  else if (status === 'failed') notify.error(`Square refused the refund of ${sum}`);
  else notify.info(`The refund of ${sum} is under way`);
}

/** One refund, however often it is sent. `onDone` is called when there is nothing to try again. */
export function useRefund(
  order: AdminOrder,
  onDone: () => void,
): { send: (choice: Choice) => void; isSending: boolean } {
  const [id] = useState(randomUuid);
  const change = useOrderChange(order.number, (path, choice: Choice) =>
    api(`${path}/refunds`, { body: { ...choice, id, refundsSeen: order.refunds.length } }),
  );

  function onSuccess({ refunds }: AdminOrder): void {
    const made = refunds.find((refund) => refund.id === id);
    if (made) report(made);
    onDone();
  }

  function onError(error: Error): void {
    const { code } = error instanceof ApiError ? error.reply : {};
    if (code === 'PAYMENTS_UNAVAILABLE') notify.error(error.message);
    else notify.failure(error, 'There was no answer. Try again: it will not be refunded twice.');
    if (code === 'CONFLICT') onDone();
  }

  return {
    send: (choice) => change.mutate(choice, { onSuccess, onError }),
    isSending: change.isPending,
  };
}
