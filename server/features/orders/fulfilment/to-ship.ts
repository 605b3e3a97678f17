import { and, inArray } from 'drizzle-orm';
import { orders } from '../../../../db/schema/orders.ts';
import {
  MAX_PRINTED_ORDERS,
  type PackingList,
  type PackingOrder,
  type PackingQuery,
} from '../../../contract/admin-orders.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { pick } from '../../../rules/pick.ts';
import { sum } from '../../../rules/pricing.ts';
import { ENVELOPE_OUNCES, largestPackage } from '../../../rules/shipping.ts';
import { readSettings } from '../../settings/index.ts';
import { readLinesOf, waitsToShip } from '../lines.ts';
import { amendOrder } from '../moves.ts';
import { concernsOwner, lockOrder } from '../queries.ts';
import { lockParcels, type Parcel, readParcels } from './parcels.ts';
import type { Queryable } from '../../../../db/connection.ts';
import type { Settings } from '../../../contract/settings.ts';

/** Each under the number of its oldest order. */
export async function presentParcels(
  db: Queryable,
  { packages, letterRate }: Settings,
  parcels: Parcel[],
): Promise<PackingOrder[]> {
  const linesOf = await readLinesOf(db, parcels.flat());
  return parcels.map((parcel) => {
    const [first, ...others] = parcel;
    const lines = parcel.flatMap(linesOf);
    const goods = sum(lines.map(({ left, ounces }) => left * ounces));
    const isLight = others.length === 0 || goods + ENVELOPE_OUNCES <= (letterRate?.maxOunces ?? 0);
    const byLetter = isLight && parcel.every((order) => order.byLetter);
    const box = largestPackage(
      packages,
      parcel.map(({ packageType }) => packageType),
    );
    const notes = (name: 'buyerNote' | 'privateNote'): string =>
      parcel.flatMap((order) => order[name] || []).join('\n');
    return {
      ...pick(first, ['number', 'mode', 'buyerName', 'shipTo']),
      shippingService: (parcel.find((order) => !order.byLetter) ?? first).shippingService,
      createdAt: first.createdAt.toISOString(),
      otherNumbers: others.map(({ number }) => number),
      lines,
      byLetter,
      packageType: box.id,
      weight: Math.round((goods + (byLetter ? ENVELOPE_OUNCES : box.ounces)) * 100) / 100,
      buyerNote: notes('buyerNote'),
      privateNote: notes('privateNote'),
      isPacking: parcel.some(({ isPacking }) => isPacking),
      isLabelled: parcel.some(({ isLabelled }) => isLabelled),
      flags: [...new Set(parcel.flatMap(({ flags }) => flags))],
    };
  });
}

/** These orders, or else the oldest of those that wait, leaving out tests from an earlier mode. */
export async function readPackingList(
  deps: Deps,
  { numbers, limit = numbers?.length ?? MAX_PRINTED_ORDERS }: PackingQuery,
): Promise<PackingList> {
  const { db, payments } = deps;
  const where = numbers
    ? inArray(orders.number, numbers)
    : and(waitsToShip(db), concernsOwner(payments.mode));
  const parcels = await readParcels(db, where, limit + 1);
  const shown = parcels.slice(0, limit);
  return {
    orders: await presentParcels(db, await readSettings(deps), shown),
    more: (await db.$count(orders, where)) > Math.max(limit, shown.flat().length),
  };
}

/** Packing has begun for these orders' parcels, or has not after all. */
export function markPacking(deps: Deps, numbers: number[], isPacking: boolean): Promise<void> {
  return transact(deps, async (tx) => {
    await lockParcels(tx);
    const parcels = await readParcels(tx, inArray(orders.number, numbers), numbers.length);
    for (const { id, status } of parcels.flat()) {
      const order = status === 'paid' && (await lockOrder(tx, id));
      if (!order || order.isPacking === isPacking) continue;
      await amendOrder(tx, order, isPacking ? 'Packing has begun' : 'Packing was undone', {
        isPacking,
        isLabelled: false,
      });
    }
  });
}
