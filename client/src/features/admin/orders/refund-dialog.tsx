import { type ReactNode, useState } from 'react';
import type {
  AdminOrder,
  AdminRefund,
  RefundRequest,
} from '../../../../../server/contract/admin-orders.ts';
import { formatCents } from '../../../../../server/rules/money.ts';
import { leftToRefund, priceRefund } from '../../../../../server/rules/refund-amounts.ts';
import { api, ApiError } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { productName } from '../../../lib/product.ts';
import { randomUuid } from '../../../lib/uuid.ts';
import { Button } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Confirm } from '../../../ui/confirm.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Select } from '../../../ui/field.tsx';
import { Receipt, ReceiptRow } from '../../../ui/receipt.tsx';
import { Stack } from '../../../ui/stack.tsx';
import { describeRefund, unrefundedLines } from './order-lines.ts';
import { useOrderChange } from './order-queries.ts';

type Choice = Omit<RefundRequest, 'id' | 'refundsSeen'>;

function report({ status, amount }: AdminRefund): void {
  const sum = formatCents(amount);
  if (status === 'completed') notify.success(`Refunded ${sum}`);
  else if (status === 'failed') notify.error(`Square refused the refund of ${sum}`);
  else notify.info(`The refund of ${sum} is under way`);
}

/** Retries reuse one id, so they refund only once. Calls `onDone` when no retry is needed. */
function useRefund(
  order: AdminOrder,
  onDone: () => void,
): { send: (choice: Choice) => void; isSending: boolean } {
  const [id] = useState(randomUuid);
  const change = useOrderChange(order.number, (choice: Choice) =>
    api('POST /admin/orders/:number/refunds', {
      params: { number: order.number },
      body: { ...choice, id, refundsSeen: order.refunds.length },
    }),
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

interface RefundDialogProps {
  order: AdminOrder;
  onClose: () => void;
}

export function RefundDialog({ order, onClose }: RefundDialogProps): ReactNode {
  const [units, setUnits] = useState<Record<string, number>>({});
  const [postage, setPostage] = useState(false);
  const [restock, setRestock] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const { send, isSending } = useRefund(order, onClose);

  const kept = unrefundedLines(order);
  const left = leftToRefund(order);
  const lines = kept.flatMap(({ id }) => (units[id] ? { id, quantity: units[id] } : []));
  const choice = { lines, postage, restock };
  const { amount, tax } = priceRefund(order, choice);
  const isChosen = (lines.length > 0 || postage) && amount > 0;
  const isEverything =
    kept.every(({ id, quantity }) => units[id] === quantity) && postage === left.shipping > 0;
  const sum = formatCents(isChosen ? amount : 0);

  function chooseEverything(all: boolean): void {
    setUnits(all ? Object.fromEntries(kept.map(({ id, quantity }) => [id, quantity])) : {});
    setPostage(all && left.shipping > 0);
  }

  return (
    <Dialog label="Make a refund" shape="drawer" onClose={onClose}>
      <Stack>
        <h2>Make a refund</h2>
        {order.refunds.some(({ external, status }) => external && status !== 'failed') && (
          <Callout>
            Part of this order was refunded in Square's dashboard, which does not say for what. Take
            care not to refund the same thing here.
          </Callout>
        )}
        <Checkbox
          label={`Everything that is left (${formatCents(left.amount)})`}
          checked={isEverything}
          onChange={({ target }) => chooseEverything(target.checked)}
        />
        {kept.map(({ id, name, variantName, unitPrice, quantity }) => (
          <Select
            key={id}
            label={productName(name, variantName)}
            value={units[id] ?? 0}
            onChange={({ target }) => setUnits({ ...units, [id]: Number(target.value) })}
          >
            {Array.from({ length: quantity + 1 }, (_, count) => (
              <option key={count} value={count}>
                {count ? `${count} of ${quantity} (${formatCents(count * unitPrice)})` : 'None'}
              </option>
            ))}
          </Select>
        ))}
        <div>
          {left.shipping > 0 && (
            <Checkbox
              label={`Postage (${formatCents(left.shipping)})`}
              checked={postage}
              onChange={({ target }) => setPostage(target.checked)}
            />
          )}
          {kept.length > 0 && (
            <Checkbox
              label="Put the refunded items back in stock"
              checked={restock}
              onChange={({ target }) => setRestock(target.checked)}
            />
          )}
        </div>
        <Receipt>
          <ReceiptRow label="Tax included">{formatCents(isChosen ? tax : 0)}</ReceiptRow>
          <ReceiptRow label="Refund" isTotal>
            {sum}
          </ReceiptRow>
        </Receipt>
        <Button disabled={!isChosen} onClick={() => setAsking(true)}>
          Continue
        </Button>
      </Stack>
      {isAsking && (
        <Confirm
          title={`Refund ${sum}?`}
          action={`Refund ${sum}`}
          busy={isSending}
          onConfirm={() => send({ ...choice, amount })}
          onCancel={() => setAsking(false)}
        >
          {order.buyerName ?? 'The buyer'} gets {sum} back for {describeRefund(order, choice)}.{' '}
          {lines.length > 0 &&
            (restock ? 'The items go back in stock. ' : 'Stock stays as it is. ')}
          This cannot be undone.
        </Confirm>
      )}
    </Dialog>
  );
}
