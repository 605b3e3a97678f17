// An order's history is stored as typed entries, and worded here when it is shown.

import type { Transaction } from '../../../db/connection.ts';
import { orderHistory, type OrderRow } from '../../../db/schema/orders.ts';
import type { CancelReason, HistoryEntry } from '../../contract/history.ts';
import type { TaskKind } from '../../contract/parcels.ts';
import { formatDay } from '../../rules/days.ts';
import { onOneLine } from '../../rules/destinations.ts';
import { formatCents } from '../../rules/money.ts';
import { FLAG_LABELS } from '../../rules/order-flags.ts';
import { announceParcels } from '../parcels/index.ts';

/** Whatever happens to a paid order may change its parcel, so the owner's screens hear of it. */
export async function addHistory(
  tx: Transaction,
  order: OrderRow,
  entry: HistoryEntry,
): Promise<void> {
  await tx.insert(orderHistory).values({ orderId: order.id, status: order.status, entry });
  if (order.paidAt) await announceParcels(tx);
}

const CANCELLED: Record<CancelReason, string> = {
  expired: 'The hold ran out',
  replaced: 'Replaced by a new checkout',
  by_buyer: 'The buyer let it go',
  by_owner: 'You cancelled it',
  link_closed: 'The payment link was closed',
  no_link: 'No payment link could be made',
  quote_withdrawn: 'Its commission was quoted again, or cancelled',
  priced_differently: 'Square priced the order differently',
  mode_changed: 'The shop changed how it takes payments',
};

const DONE: Record<TaskKind, string> = {
  pull: 'pulled',
  repack: 'repacked',
  relabel: 'relabelled',
};

type Wordings = {
  [Name in HistoryEntry['type']]: (entry: HistoryEntry & { type: Name }) => string;
};

const WORDINGS: Wordings = {
  checked_out: () => 'Checked out',
  recovered: () => 'Recovered from Square after a restore',
  cancelled: ({ reason }) => CANCELLED[reason],
  paid: ({ amount }) => (amount > 0 ? `Paid ${formatCents(amount)}` : 'Nothing to pay'),
  flagged: ({ flag }) => `Flagged: ${FLAG_LABELS[flag]}`,
  flag_dismissed: ({ flag }) => `Flag dismissed: ${FLAG_LABELS[flag]}`,
  flag_cleared: ({ flag }) => `No longer flagged: ${FLAG_LABELS[flag]}`,

  refund_started: ({ amount, source }) =>
    `Refund of ${formatCents(amount)} started${source === 'dashboard' ? " in Square's dashboard" : ''}`,
  refunded: ({ amount, source }) =>
    source === 'chargeback'
      ? `You recorded ${formatCents(amount)} as charged back`
      : `Refunded ${formatCents(amount)}${source === 'recorded' ? ', outside Square' : ''}`,
  refund_failed: ({ amount, why }) => `Refund of ${formatCents(amount)} failed: ${why}`,
  refund_explained: ({ amount, items }) =>
    `You said that the refund of ${formatCents(amount)} was for ${items.join(', ') || 'nothing that ships'}`,
  refund_late: ({ name }) => `${name} is cancelled, and its refund is held up`,
  restock_confirmed: () => "You chose to add the refunded items to Square's count",
  emptied: () => 'Nothing is left to ship',
  owed_again: () => 'What was not refunded after all waits to be shipped',

  added_to: ({ number }) => `Order #${number} was added to it`,
  combined: ({ numbers }) => `Combined into one parcel with #${numbers.join(', #')}`,
  separated: () => 'Taken out of its shared parcel',
  held: () => 'Put on hold',
  released: () => 'Released from hold',
  packing_begun: () => 'Packing has begun',
  packing_undone: () => 'Packing was undone',
  task_done: ({ kinds }) => `You ${kinds.map((kind) => DONE[kind]).join(' and ')} its parcel`,
  shipped({ trackingNumber, byLetter, units, unitsLeft, by }) {
    const untracked = byLetter ? 'Sent as a letter' : 'Shipped';
    return [
      trackingNumber ? `Shipped with tracking ${trackingNumber}` : untracked,
      unitsLeft > 0 && `${units} of ${units + unitsLeft} items`,
      by === 'square' && "in Square's dashboard",
      by === 'restore' && 'before the restore',
    ]
      .filter(Boolean)
      .join(', ');
  },
  part_left: ({ number }) => `Part of order #${number} left ahead of it`,
  tracking_changed: ({ trackingNumber }) =>
    trackingNumber ? `Tracking changed to ${trackingNumber}` : 'Tracking removed',
  unshipped: ({ trackingNumber }) =>
    `Shipment undone${trackingNumber ? `: ${trackingNumber}` : ''}`,
  replaces: ({ number }) => `Replaces order #${number}`,
  replaced: ({ number, items }) => `Order #${number} replaces ${items.join(', ')}`,

  readdressed: ({ by, name, from }) =>
    `${by === 'owner' ? 'You' : 'The buyer'} changed the address from ${onOneLine({ name, shipTo: from })}`,
  email_changed: ({ from }) => `You changed the email from ${from ?? 'none'}`,
  download_link_replaced: () => 'You replaced the link to its files',
  erased: () => "The buyer's details were erased",
  note_changed: () => 'You changed your note',
  mailed_again: ({ to, label }) => `You asked to resend to ${to}: ${label}`,

  delayed: ({ name, shipsBy }) => `${name} is delayed${shipsBy ? ` to ${formatDay(shipsBy)}` : ''}`,
  delay_answered: ({ name, isAgreed }) =>
    `The buyer ${isAgreed ? 'agreed to wait for' : 'cancelled'} ${name}`,

  sentence: ({ text }) => text,
};

export function describeEntry(entry: HistoryEntry): string {
  // TypeScript cannot see that the entry's own type picks the wording that fits it.
  const word = WORDINGS[entry.type] as (entry: HistoryEntry) => string;
  return word(entry);
}
