// Putting orders into one parcel, and taking them out again.

import { and, eq, sql } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { pick } from '../../../rules/pick.ts';
import { sum } from '../../../rules/pricing.ts';
import { recipientOf } from '../../../rules/shipping.ts';
import { isOpenToBuyer, readSharedParcel, repriceParcel } from '../../selling/index.ts';
import { waitsToShip } from '../lines.ts';
import { amendOrder } from '../moves.ts';
import { findOrderByNumber } from '../queries.ts';
import { changeParcel, isWaiting, lockParcelOf, parcelKey } from './parcels.ts';

/** For an addition that is being paid: it takes the first order's address, and its parcel if it still can. */
export async function joinParcel(
  tx: Transaction,
  addition: OrderRow,
  firstId: string,
  paidBy: string | null,
): Promise<{ order: OrderRow; changes: Partial<OrderRow> }> {
  const { order: first, others } = await lockParcelOf(tx, firstId);
  const host = [first, ...others].find(isOpenToBuyer);
  const recipient = {
    ...pick(host ?? first, ['buyerName', 'shipTo']),
    buyerEmail: paidBy ?? first.buyerEmail,
  };
  if (!host) {
    return {
      order: { ...addition, flags: [...addition.flags, 'ships_alone'] },
      changes: recipient,
    };
  }
  await amendOrder(tx, host, `Order #${addition.number} was added to it`);
  return {
    order: addition,
    changes: { ...recipient, shipsWith: parcelKey(host), onHold: host.onHold },
  };
}

/** The other waiting orders to the same person and address. */
export async function findCombinable(db: Queryable, order: OrderRow): Promise<number[]> {
  const recipient = recipientOf(order);
  if (!recipient || !(await isWaiting(db, order))) return [];
  const isNear = sql`left(${orders.shipTo} ->> 'zip', 5) = ${order.shipTo?.zip.slice(0, 5)}`;
  const near = await db
    .select()
    .from(orders)
    .where(and(isNear, eq(orders.mode, order.mode), waitsToShip(db)))
    .orderBy(orders.number);
  return near
    .filter((other) => parcelKey(other) !== parcelKey(order) && recipientOf(other) === recipient)
    .map(({ number }) => number);
}

/** A label that was bought for either parcel does not fit the new one. */
async function regroup(
  tx: Transaction,
  parcel: OrderRow[],
  note: (order: OrderRow) => string,
  shipsWith: (order: OrderRow) => string | null,
): Promise<void> {
  const isPacking = parcel.some((order) => order.isPacking);
  for (const order of parcel) {
    await amendOrder(tx, order, note(order), {
      shipsWith: shipsWith(order),
      isPacking,
      isLabelled: false,
    });
  }
}

export async function combineOrders(
  deps: Deps,
  number: number,
  otherNumber: number,
): Promise<void> {
  const { id: otherId } = await findOrderByNumber(deps.db, otherNumber);
  await changeParcel(deps, number, async (tx, order, others) => {
    const second = await lockParcelOf(tx, otherId);
    if (parcelKey(second.order) === parcelKey(order)) return;
    if (!(await findCombinable(tx, order)).includes(otherNumber)) {
      throw new ShopError(
        'CONFLICT',
        'Only waiting orders to the same person and address can be combined',
      );
    }
    const parcel = [order, ...others, second.order, ...second.others].sort(
      (a, b) => a.number - b.number,
    );
    const firstId = parcel[0]?.id ?? null;
    const mates = (one: OrderRow): string =>
      parcel
        .filter((other) => other !== one)
        .map((other) => `#${other.number}`)
        .join(', ');
    await regroup(
      tx,
      parcel,
      (one) => `Combined into one parcel with ${mates(one)}`,
      ({ id }) => (id === firstId ? null : firstId),
    );
  });
}

export function separateOrders(deps: Deps, number: number): Promise<void> {
  return changeParcel(deps, number, async (tx, order, others) => {
    if (others.length > 0) {
      await regroup(
        tx,
        [order, ...others],
        () => 'Taken out of its shared parcel',
        () => null,
      );
    }
  });
}

/** What a parcel's orders paid beyond the postage of one, as far as the one that paid most can refund it. */
export async function findSparePostage(
  deps: Deps,
  number: number,
): Promise<{ number: number; amount: number }> {
  const parcel = await readSharedParcel(deps.db, await findOrderByNumber(deps.db, number));
  if (parcel.length === 1) return { number, amount: 0 };
  const { postage, paid } = await repriceParcel(deps, parcel);
  const most = Math.max(...paid);
  const amount = Math.max(0, Math.min(most, sum(paid) - postage.cost));
  return { number: parcel[paid.lastIndexOf(most)]?.number ?? number, amount };
}
