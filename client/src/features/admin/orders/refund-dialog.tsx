import { type ReactNode, useState } from 'react';
import type { AdminOrder } from '#contract/admin-orders.ts';
import { hasTrait } from '#rules/line-kinds.ts';
import { formatCents } from '#rules/money.ts';
import { leftToRefund, postageLeft, priceRefund } from '#rules/refund-amounts.ts';
import { describeUnits } from '#lib/product.ts';
import { Button } from '#ui/button.tsx';
import { Checkbox } from '#ui/checkbox.tsx';
import { Confirm } from '#ui/confirm.tsx';
import { Dialog } from '#ui/dialog.tsx';
import { Receipt, ReceiptRow } from '#ui/receipt.tsx';
import { Stack } from '#ui/stack.tsx';
import { DraftNotice } from '#admin/ui/draft-notice.tsx';
import { useAsSeen } from '#admin/ui/use-as-seen.ts';
import { describeRefund } from './describe-refund.ts';
import { RecordOnly, useMustRecord } from './record-only.tsx';
import { useRefund } from './refund-api.ts';
import { RefundFields } from './refund-fields.tsx';
import { findUnexplained, RefundPurpose } from './refund-purpose.tsx';
import { RefundWarnings } from './refund-warnings.tsx';
import { useRefundChoice } from './use-refund-choice.ts';

interface RefundDialogProps {
  order: AdminOrder;
  onClose: () => void;
}

export function canRefund(order: AdminOrder): boolean {
  const hasUnits = order.lines.some(({ quantity, refunded }) => refunded < quantity);
  // Free goods have no money to give back, but can still be called off.
  const hasFreeUnits =
    hasUnits &&
    (order.total === 0 || order.obstacle !== 'refunded' || order.downloads?.access === 'ready');
  return hasFreeUnits || leftToRefund(order).amount > 0;
}

function RefundForm({ order: current, onClose }: RefundDialogProps): ReactNode {
  const [order, renew] = useAsSeen(current);
  const typed = useRefundChoice(`refund of order ${order.number}`, order);
  const { kept, lines, isClear } = typed;
  const { postage, restock, chargeback } = typed.values;
  const [isAsking, setAsking] = useState(false);
  const mustRecord = useMustRecord(order);
  const elsewhere = !chargeback && (typed.values.elsewhere || mustRecord);
  const refund = useRefund((outcome) => {
    if (outcome === 'made' || outcome === 'outdated') {
      typed.forget();
      onClose();
    }
    // Otherwise her choices stay, for another try.
    setAsking(false);
    renew();
  });

  const left = leftToRefund(order);
  const shipping = postageLeft(order);
  const choice = { lines, postage, restock, elsewhere, chargeback };
  const { amount, tax } = priceRefund(order, choice);
  const isChosen = lines.length > 0 || postage;
  const isEverything =
    kept.every(({ line, chosen }) => chosen.quantity === line.quantity - line.refunded) &&
    postage === shipping > 0;
  const stillToSend = kept.flatMap(({ line, chosen: { quantity, shipped = 0 } }) => {
    const rest = line.left - (quantity - shipped);
    return rest > 0 ? describeUnits({ ...line, quantity: rest }) : [];
  });
  const isPartSent = order.status === 'paid' && order.shipments.length > 0;
  const sum = formatCents(isChosen ? amount : 0);
  const verb = elsewhere || chargeback ? 'Record' : 'Refund';
  const what = `${sum} back for ${describeRefund(order, choice)}.`;
  const outcome = [
    chargeback && `No money moves. The bank has already taken ${what}`,
    elsewhere && `No money moves. You say that you paid ${what}`,
    verb === 'Refund' && `${order.buyerName ?? 'The buyer'} gets ${what}`,
    lines.length > 0 && (restock ? 'The items go back in stock.' : 'Stock stays as it is.'),
    kept.some(
      ({ line, chosen }) =>
        hasTrait(line, 'hasFiles') && chosen.quantity === line.quantity - line.refunded,
    ) && 'They can no longer download its files.',
    isPartSent && `Still to send: ${stillToSend.join(', ') || 'nothing'}.`,
    'This cannot be undone.',
  ];

  function chooseEverything(all: boolean): void {
    const whole = kept.map(({ line }) => [line.id, { quantity: line.quantity }] as const);
    typed.change({ units: all ? Object.fromEntries(whole) : {}, postage: all && shipping > 0 });
  }

  return (
    <>
      <Stack>
        <h2>Make a refund</h2>
        {typed.isRestored && <DraftNotice onDiscard={typed.forget} />}
        <RefundWarnings order={order} />
        <Checkbox
          label={`Everything that is left (${formatCents(left.amount)})`}
          checked={isEverything}
          onChange={({ target }) => chooseEverything(target.checked)}
        />
        <RefundFields choice={typed} shipping={shipping} offersRestock={kept.length > 0}>
          {order.total > 0 && (
            <RecordOnly
              checked={elsewhere}
              disabled={mustRecord}
              onChange={(elsewhere) => typed.change({ elsewhere, chargeback: false })}
            />
          )}
          {order.wasDisputed && (
            <Checkbox
              label="Only record it: I lost its chargeback"
              checked={chargeback}
              onChange={({ target }) =>
                typed.change({ chargeback: target.checked, elsewhere: false })
              }
            />
          )}
        </RefundFields>
        <Receipt>
          <ReceiptRow label="Tax included">{formatCents(isChosen ? tax : 0)}</ReceiptRow>
          <ReceiptRow label="Refund" isTotal>
            {sum}
          </ReceiptRow>
        </Receipt>
        <Button disabled={!isChosen || !isClear} onClick={() => setAsking(true)}>
          Continue
        </Button>
      </Stack>
      {isAsking && (
        <Confirm
          title={`${verb} ${sum}?`}
          action={`${verb} ${sum}`}
          busy={refund.isPending}
          onConfirm={() => refund.mutate({ order, choice: { ...choice, amount } })}
          onCancel={() => setAsking(false)}
        >
          {outcome.filter(Boolean).join(' ')}
        </Confirm>
      )}
    </>
  );
}

/** A refund from Square's dashboard is explained first, or its items could be refunded again. */
export function RefundDialog({ order, onClose }: RefundDialogProps): ReactNode {
  // A reload, or Forward, opens it again after the last refund.
  const [isSpent] = useState(!canRefund(order));
  const unexplained = findUnexplained(order);
  // The form stays once it is shown, or a tap that is meant for it could answer the question.
  const [isChoosing, setChoosing] = useState(false);
  if (!unexplained && !isChoosing) setChoosing(true);
  return (
    <Dialog label="Make a refund" shape="drawer" onClose={onClose}>
      {isSpent ? (
        <Stack>
          <h2>Make a refund</h2>
          <p>Nothing of this order is left to refund.</p>
        </Stack>
      ) : unexplained && !isChoosing ? (
        <Stack>
          <RefundPurpose key={unexplained.id} order={order} refund={unexplained} />
        </Stack>
      ) : (
        <RefundForm order={order} onClose={onClose} />
      )}
    </Dialog>
  );
}
