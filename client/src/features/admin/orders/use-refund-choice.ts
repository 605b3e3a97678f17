import { useEffect, useEffectEvent } from 'react';
import type { AdminLine, AdminOrder } from '#contract/admin-orders.ts';
import { shippedRange } from '#rules/refund-amounts.ts';
import { notify } from '#lib/notify.ts';
import { type Typed, useTyped } from '#admin/ui/use-typed.ts';

export interface ChosenUnits {
  quantity: number;
  /** How many of them had left. Undefined while they could be either, and she has not said. */
  shipped?: number;
}

interface Choices {
  /** By line. */
  units: Partial<Record<string, ChosenUnits>>;
  postage: boolean;
  restock: boolean;
  /** She paid it back another way. */
  elsewhere: boolean;
  /** A chargeback that she lost has taken it. */
  chargeback: boolean;
}

export interface TypedRefund extends Typed<Choices, string> {
  /** Each line that has units left to refund. */
  kept: { line: AdminLine; chosen: ChosenUnits }[];
  /** Those that she chose, as the server takes them. */
  lines: (ChosenUnits & { id: string })[];
  /** She has said which units, wherever they could be either. */
  isClear: boolean;
}

const NOTHING: Choices = {
  units: {},
  postage: false,
  restock: false,
  elsewhere: false,
  chargeback: false,
};

/** Her choice, with `shipped` filled in where there is only one answer. */
function settleUnits(line: AdminLine, chosen: ChosenUnits = { quantity: 0 }): ChosenUnits {
  const quantity = Math.min(chosen.quantity, line.quantity - line.refunded);
  const { least, most } = shippedRange(line, quantity);
  if (least >= most) return { quantity, shipped: least };
  const { shipped = -1 } = chosen;
  return shipped >= least && shipped <= most ? { quantity, shipped } : { quantity };
}

/** Changes with any refund or shipment. */
function standingOf({ lines, refunds }: AdminOrder): string {
  const made = refunds.filter(({ status }) => status !== 'failed');
  return JSON.stringify([made.length, lines.map(({ shipped, refunded }) => [shipped, refunded])]);
}

/** What she has chosen to refund. A draft is dropped if its order has moved on, since it may be that very refund. */
export function useRefundChoice(
  draftName: string,
  order: AdminOrder,
  start?: Partial<Choices>,
): TypedRefund {
  const typed = useTyped(draftName, { ...NOTHING, ...start }, standingOf(order));
  const dropIfOutdated = useEffectEvent(() => {
    if (typed.seen === standingOf(order)) return;
    typed.forget();
    notify.info('This order has changed since you began a refund, so your choices are cleared.');
  });
  useEffect(() => dropIfOutdated(), []);

  const kept = order.lines
    .filter(({ quantity, refunded }) => refunded < quantity)
    .map((line) => ({ line, chosen: settleUnits(line, typed.values.units[line.id]) }));
  const lines = kept.flatMap(({ line, chosen }) =>
    chosen.quantity ? { id: line.id, ...chosen } : [],
  );
  return { ...typed, kept, lines, isClear: lines.every(({ shipped }) => shipped !== undefined) };
}
