import type { Transaction } from '../../../../db/connection.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import type { Address, Destination } from '../../../contract/address.ts';
import type { HistoryEntry } from '../../../contract/history.ts';
import type { OrderFlag } from '../../../contract/orders.ts';
import { pick } from '../../../rules/pick.ts';
import {
  isOpenToBuyer,
  lockParcelsOf,
  openParcel,
  type ParcelOrder,
  parcelWordsOfOrder,
  putInParcel,
  readDestination,
  readWaitingParcel,
} from '../../parcels/index.ts';
import { leftTaxedState } from '../../selling/index.ts';
import { addHistory } from '../history.ts';
import { moveOrder } from '../moves.ts';
import { readLines, readOrder } from '../queries.ts';
import { taxPlaceOf } from '../tax-places.ts';

export interface Payer {
  buyerName: string | null;
  buyerEmail: string | null;
  shipTo: Address | null;
  paidAt: Date;
}

interface Placing extends Destination {
  buyerEmail: string | null;
  /** Null for a parcel of its own. */
  parcelId: string | null;
  flags: OrderFlag[];
}

/** An addition goes where the order that it `joins` does, and in the same parcel while that is still open. */
async function placeAddition(
  tx: Transaction,
  addition: OrderRow,
  joins: string,
  payer: Payer,
): Promise<Placing> {
  await lockParcelsOf(tx, [joins]);
  const linked = await readOrder(tx, joins);
  const destination = await readDestination(tx, linked);
  const parcel = await readWaitingParcel(tx, joins);
  const buyer = parcel?.orders.find(({ id }) => id === joins)?.buyer;
  const isHost = (one: ParcelOrder): boolean =>
    one.buyer === buyer &&
    isOpenToBuyer(one, parcel) &&
    one.obstacle !== 'refunded' &&
    one.obstacle !== 'disputed';
  const host = parcel?.orders.find(isHost);
  if (host) await addHistory(tx, host, { type: 'added_to', number: addition.number });

  const flags: OrderFlag[] = host ? [] : ['ships_alone'];
  // The address may have changed since the tax was worked out.
  if (await leftTaxedState(tx, addition, null, destination.shipTo)) {
    flags.push('address_changed');
  }
  const buyerEmail = payer.buyerEmail ?? linked.buyerEmail;
  return { ...destination, buyerEmail, parcelId: host && parcel ? parcel.id : null, flags };
}

/** Sells a locked order's units, freezes where it is taxed, and puts what ships in a parcel. */
export async function markPaid(
  tx: Transaction,
  order: OrderRow & { joins?: string | null },
  payer: Payer,
  entry: HistoryEntry,
): Promise<OrderRow> {
  if (!order.needsParcel) {
    const buyerName = order.buyerName ?? payer.buyerName;
    return moveOrder(tx, order, 'paid', entry, {
      ...pick(payer, ['buyerEmail', 'paidAt']),
      buyerName,
    });
  }
  const { name, shipTo, buyerEmail, parcelId, flags } = order.joins
    ? await placeAddition(tx, order, order.joins, payer)
    : { ...payer, name: payer.buyerName, parcelId: null, flags: [] };
  await putInParcel(
    tx,
    parcelId ?? (await openParcel(tx, { name, shipTo })),
    await readLines(tx, order.id),
  );
  return moveOrder(
    tx,
    { ...order, flags: [...new Set([...order.flags, ...flags])] },
    'paid',
    entry,
    {
      buyerName: name,
      buyerEmail,
      paidAt: payer.paidAt,
      taxedIn: shipTo && taxPlaceOf(shipTo),
      parcelWords: parcelWordsOfOrder(tx),
    },
  );
}
