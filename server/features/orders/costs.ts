// What an order's goods cost her.

import { type SQL, sql, type SQLWrapper } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { orderLines, orders } from '../../../db/schema/orders.ts';
import { returnedUnits } from '../../../db/schema/refunds.ts';
import { variants } from '../../../db/schema/stock.ts';
import { COUNTED_AS } from '../stock/index.ts';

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

/** Never for more than the line sold. */
export async function takeBackCost(
  tx: Transaction,
  { lineId, quantity, at }: typeof returnedUnits.$inferInsert,
): Promise<void> {
  if (quantity === 0) return;
  await tx.execute(sql`
    insert into ${returnedUnits} (line_id, quantity, at)
    select id, least(${quantity}, quantity - back), ${at ?? sql`now()`} from ${orderLines},
      (select coalesce(sum(quantity), 0) as back from ${returnedUnits} where line_id = ${lineId}) as earlier
    where id = ${lineId} and back < quantity`);
}
