import type { ReactNode } from 'react';
import type { AdminOrder } from '#contract/admin-orders.ts';
import { formatCents } from '#rules/money.ts';
import { useSite } from '#lib/site.ts';
import { Callout } from '#ui/callout.tsx';
import { listNumbers } from '#admin/shipping/parcels.ts';
import { describeRefusal } from './describe-refund.ts';
import { useRestPostage } from './refund-api.ts';

/** What she should know before she chooses a refund. */
export function RefundWarnings({ order }: { order: AdminOrder }): ReactNode {
  const { mode } = useSite();
  const { data: rest } = useRestPostage(order);
  const latest = order.refunds.at(-1);
  const warnings = [
    latest?.status === 'failed' && describeRefusal(latest),
    order.flags.includes('disputed') &&
      'This order has a chargeback, so a refund could pay the buyer twice. Once you have lost it, record that below to close the order.',
    order.refundsBlocked &&
      'Square takes no more refunds of this payment. Record here what you pay back another way.',
    mode !== order.mode &&
      `The shop is in ${mode} mode, so it cannot send this refund. Record here what you pay back another way.`,
    rest &&
      rest.needs > rest.paid &&
      `Without this order, the rest of its parcel (${listNumbers(rest.numbers)}) needs ${formatCents(rest.needs)} of postage, and has paid ${formatCents(rest.paid)}.`,
  ];
  return warnings.map((text, index) => text && <Callout key={index}>{text}</Callout>);
}
