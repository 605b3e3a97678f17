// The shop's copy of Square's catalogue objects.

import { inArray } from 'drizzle-orm';
import { fromNewRow } from '../../../db/columns.ts';
import { inChunks, type Queryable, type Transaction } from '../../../db/connection.ts';
import { squareObjects } from '../../../db/schema/sync.ts';

/** Each object's text by its id, or null for one that is gone. */
type Objects = Map<string, string | null>;

export interface ObjectUpdate {
  /** Every object as it now stands, in the order that they were first seen. */
  all: string[];
  differences: Objects;
}

/** With `isComplete`, an object that is not among those `read` is gone. */
export async function mergeObjects(
  db: Queryable,
  read: Objects,
  isComplete: boolean,
): Promise<ObjectUpdate> {
  const rows = await db.select().from(squareObjects).orderBy(squareObjects.position);
  const stored = new Map(rows.map(({ id, json }) => [id, json]));
  const kept = rows.map(({ id, json }) => [id, isComplete ? null : json] as const);
  const merged = [...new Map([...kept, ...read])];
  return {
    all: merged.flatMap(([, json]) => json ?? []),
    differences: new Map(merged.filter(([id, json]) => json !== (stored.get(id) ?? null))),
  };
}

export async function storeObjects(tx: Transaction, { differences }: ObjectUpdate): Promise<void> {
  const gone = [...differences].flatMap(([id, json]) => (json ? [] : id));
  const changed = [...differences].flatMap(([id, json]) => (json ? { id, json } : []));
  await inChunks(gone, (ids) => tx.delete(squareObjects).where(inArray(squareObjects.id, ids)));
  await inChunks(changed, (rows) =>
    tx
      .insert(squareObjects)
      .values(rows)
      .onConflictDoUpdate({ target: squareObjects.id, set: fromNewRow(['json']) }),
  );
}
