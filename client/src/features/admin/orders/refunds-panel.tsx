import type { ReactNode } from 'react';
import type { AdminOrder } from '#contract/admin-orders.ts';
import type { RefundStatus } from '#contract/orders.ts';
import type { AdminRefund } from '#contract/refunds.ts';
import { formatCents } from '#rules/money.ts';
import { useShopDates } from '#lib/dates.ts';
import { useSite } from '#lib/site.ts';
import { useOverlay } from '#lib/use-overlay.ts';
import { Button } from '#ui/button.tsx';
import { Panel } from '#ui/panel.tsx';
import { Hint, Urgent } from '#admin/ui/notes.tsx';
import { describeRefund } from './describe-refund.ts';
import styles from './orders.module.css';
import { useMustRecord } from './record-only.tsx';
import { RefundButton } from './refund-button.tsx';
import { canRefund, RefundDialog } from './refund-dialog.tsx';

const STATUSES: Record<RefundStatus, string> = {
  requested: 'waiting for Square to answer',
  pending: 'on its way',
  completed: 'refunded',
  failed: 'failed',
};
const RESTOCKS = {
  no: 'Not restocked',
  waiting: 'Will be restocked',
  unsure: "Not added to Square's count",
  done: 'Restocked',
};

function describePurpose(order: AdminOrder, refund: AdminRefund): string {
  const { external, isPart, lines, shipping, likelyPurpose } = refund;
  const purpose = describeRefund(order, { lines, postage: shipping > 0 });
  if (external) {
    return `Made in Square's dashboard${purpose && !likelyPurpose ? `, for ${purpose}` : ''}`;
  }
  // Only one of a refund's parts holds its lines.
  return isPart && lines.length === 0 ? 'Part of a refund that went to several payments' : purpose;
}

function Refund({ order, refund }: { order: AdminOrder; refund: AdminRefund }): ReactNode {
  const dates = useShopDates();
  const { amount, status, source, elsewhere, lines, restock, createdAt, owed } = refund;
  const outcome = source === 'chargeback' ? 'charged back' : STATUSES[status];
  const title = `${formatCents(amount)} ${outcome}${elsewhere ? ' outside Square' : ''}`;
  return (
    <li>
      {status === 'failed' ? <Urgent>{title}</Urgent> : <strong>{title}</strong>}
      <p>{describePurpose(order, refund)}</p>
      {status === 'failed' && refund.failure && <p>{`Why: ${refund.failure}.`}</p>}
      <Hint>{`${dates.long(createdAt)}${lines.length > 0 ? ` · ${RESTOCKS[restock]}` : ''}`}</Hint>
      {owed > 0 && (
        <RefundButton
          label="Send it again, or record it"
          order={order}
          choice={{ retry: refund.id, amount: owed }}
        >
          The rest of this refund went through, and the buyer is still owed this part.
        </RefundButton>
      )}
    </li>
  );
}

export function RefundsPanel({ order }: { order: AdminOrder }): ReactNode {
  const form = useOverlay('refund');
  const mustRecord = useMustRecord(order);
  // Real money that she paid back herself can be recorded in any mode.
  const isReachable = useSite().mode === order.mode || order.mode === 'production';

  return (
    <Panel title="Refunds">
      {order.refunds.length === 0 ? (
        <p className="quiet">Nothing has been refunded.</p>
      ) : (
        <ol className={styles.entries}>
          {order.refunds.map((refund) => (
            <Refund key={refund.id} order={order} refund={refund} />
          ))}
        </ol>
      )}
      {canRefund(order) &&
        (isReachable ? (
          <Button tone="secondary" onClick={form.open}>
            {mustRecord ? 'Record a refund' : 'Make a refund'}
          </Button>
        ) : (
          <p className="quiet">{`It can be refunded only while the shop is in ${order.mode} mode.`}</p>
        ))}
      {form.isOpen && <RefundDialog order={order} onClose={form.close} />}
    </Panel>
  );
}
