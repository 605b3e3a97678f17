// A parcel is one order, or several that go together. Most of what is done to one is done to all.

import { and, eq, inArray, or, type SQL, sql } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { groupBy } from '../../../rules/lists.ts';
import { readSharedParcel } from '../../selling/index.ts';
import { waitsToShip } from '../lines.ts';
import { findOrderByNumber, lockOrder, readOrder } from '../queries.ts';

/** Oldest first. */
export type Parcel = [OrderRow, ...OrderRow[]];

export function parcelKey({ id, shipsWith }: OrderRow): string {
  return shipsWith ?? id;
}

/**
 * Whatever changes a parcel takes this before it locks a paid order or a variant. So no order joins
 * a parcel while that is being shipped, and several orders can be locked in any sequence.
 */
export async function lockParcels(tx: Transaction): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('dungeon-shop parcels'))`);
}

/** The order, and the others in its parcel that have not left. All are locked. */
export async function lockParcelOf(
  tx: Transaction,
  id: string,
): Promise<{ order: OrderRow; others: OrderRow[] }> {
  await lockParcels(tx);
  // An addition that is being paid holds its own row, and is waiting for the lock above.
  const known = await readOrder(tx, id);
  if (!known.paidAt) return { order: known, others: [] };
  const order = await lockOrder(tx, id);
  const others = [];
  for (const other of await readSharedParcel(tx, order)) {
    if (other.id !== id) others.push(await lockOrder(tx, other.id));
  }
  return { order, others: others.filter(({ status }) => status === 'paid') };
}

export async function changeParcel<Result>(
  deps: Deps,
  number: number,
  change: (tx: Transaction, order: OrderRow, others: OrderRow[]) => Promise<Result>,
): Promise<Result> {
  const { id } = await findOrderByNumber(deps.db, number);
  return transact(deps, async (tx) => {
    const { order, others } = await lockParcelOf(tx, id);
    return change(tx, order, others);
  });
}

/** `rule` is one of those in lines.ts. */
export async function meets(
  db: Queryable,
  { id }: OrderRow,
  rule: (db: Queryable) => SQL,
): Promise<boolean> {
  return (await db.$count(orders, and(eq(orders.id, id), rule(db)))) > 0;
}

export function isWaiting(db: Queryable, order: OrderRow): Promise<boolean> {
  return meets(db, order, waitsToShip);
}

/** These orders, each with those of its parcel that wait to be shipped. */
export async function readParcels(
  db: Queryable,
  where: SQL | undefined,
  limit: number,
): Promise<Parcel[]> {
  const chosen = await db.select().from(orders).where(where).orderBy(orders.number).limit(limit);
  const keys = chosen.filter(({ status }) => status === 'paid').map(parcelKey);
  const mates = await db
    .select()
    .from(orders)
    .where(and(or(inArray(orders.id, keys), inArray(orders.shipsWith, keys)), waitsToShip(db)));
  const all = [...new Map([...chosen, ...mates].map((order) => [order.id, order])).values()];
  return [
    ...groupBy(
      all.sort((a, b) => a.number - b.number),
      parcelKey,
    ).values(),
  ];
}
