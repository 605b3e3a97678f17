import { and, eq, ne, type SQL, sql } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import { orderLines } from '../../../db/schema/orders.ts';
import { refundLines, refunds } from '../../../db/schema/refunds.ts';

/** For a query on `orderLines`: how many of the line's units are in refunds that have not failed. */
export function refundedUnits(db: Queryable): SQL<number> {
  const claimed = db
    .select({ units: sql`coalesce(sum(${refundLines.quantity}), 0)::int` })
    .from(refundLines)
    .innerJoin(refunds, eq(refunds.id, refundLines.refundId))
    .where(and(eq(refundLines.lineId, orderLines.id), ne(refunds.status, 'failed')));
  return sql<number>`${claimed}`;
}
