// What an order's goods cost her.

import { and, eq, type SQL, sql, type SQLWrapper } from 'drizzle-orm';
import { isAnyOf } from '../../../db/columns.ts';
import {
  type Database,
  inTransaction,
  type Queryable,
  type Transaction,
} from '../../../db/connection.ts';
import { checkouts } from '../../../db/schema/checkouts.ts';
import { orderLines, orders } from '../../../db/schema/orders.ts';
import { returnedUnits } from '../../../db/schema/refunds.ts';
import { variants } from '../../../db/schema/stock.ts';
import { COUNTED_AS } from '../stock/index.ts';
import { lockOrder } from './queries.ts';

export function currentCostOf(variantId: string | SQLWrapper): SQL {
  return sql`(select heir.cost from ${variants} join ${variants} as heir on heir.id = ${COUNTED_AS}
    where ${variants.id} = ${variantId})`;
}

/** Gives the lines that were paid for between these moments, and have no cost, their variants' present one. */
export async function costOrders(db: Queryable, start: Date, end: Date): Promise<void> {
  const cost = currentCostOf(orderLines.variantId);
  await db.execute(sql`
    update ${orderLines} set unit_cost = ${cost} from ${orders}
    where ${orders.id} = order_id and paid_at >= ${start} and paid_at < ${end}
      and unit_cost is null and ${cost} is not null`);
}

/** Never for more than the line sold, since the shop and Square may each report the same units. */
async function takeBack(tx: Transaction, lineId: string, units: number, at?: Date): Promise<void> {
  await tx.execute(sql`
    insert into ${returnedUnits} (line_id, quantity, at)
    select id, least(${units}, quantity - back), ${at ?? sql`now()`} from ${orderLines},
      (select coalesce(sum(quantity), 0) as back from ${returnedUnits} where line_id = ${lineId}) as earlier
    where id = ${lineId} and quantity > back`);
}

/** A pre-order that had not come is hers to sell again, whether or not she restocks. */
export async function takeBackCosts(
  tx: Transaction,
  lines: { lineId: string; quantity: number; unarrived: number }[],
  restock: boolean,
): Promise<void> {
  for (const { lineId, quantity, unarrived } of lines) {
    const units = restock ? quantity : unarrived;
    if (units > 0) await takeBack(tx, lineId, units);
  }
}

/** For units of an online order that she restocked in Square. A return is known by its moment, and counts once. */
export async function takeBackRestocked(
  db: Database,
  providerOrderIds: string[],
  { variationId, units, at }: { variationId: string; units: number; at: Date },
): Promise<void> {
  const [line] = await db
    .select({ id: orderLines.id, orderId: orderLines.orderId })
    .from(orderLines)
    .innerJoin(checkouts, eq(checkouts.orderId, orderLines.orderId))
    .where(
      and(
        isAnyOf(checkouts.providerOrderId, providerOrderIds),
        eq(orderLines.variationId, variationId),
      ),
    );
  if (!line) return;
  await inTransaction(db, async (tx) => {
    await lockOrder(tx, line.orderId);
    const isSame = and(eq(returnedUnits.lineId, line.id), eq(returnedUnits.at, at));
    if ((await tx.$count(returnedUnits, isSame)) === 0) await takeBack(tx, line.id, units, at);
  });
}
