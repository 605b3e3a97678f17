import { and, eq, sql } from 'drizzle-orm';
import { fromNewRow } from '../../../db/columns.ts';
import { inChunks, type Queryable } from '../../../db/connection.ts';
import { chargebacks, fees } from '../../../db/schema/fees.ts';
import type { Dispute } from '../../adapters/payments/payments.ts';
import { sum } from '../../rules/pricing.ts';

/** One keeps its day for as long as it keeps its state. */
export async function storeChargebacks(db: Queryable, disputes: Dispute[]): Promise<void> {
  await inChunks(disputes, (some) =>
    db
      .insert(chargebacks)
      .values(some)
      .onConflictDoUpdate({
        target: chargebacks.id,
        set: fromNewRow(['state', 'amount', 'at']),
        setWhere: sql`${chargebacks.state} <> excluded.state`,
      }),
  );
}

/** In cents, with any tax. */
export async function sumLostChargebacks(db: Queryable, orderId: string): Promise<number> {
  const lost = await db
    .select({ amount: chargebacks.amount })
    .from(chargebacks)
    .innerJoin(fees, eq(fees.id, chargebacks.paymentId))
    .where(and(eq(fees.orderId, orderId), eq(chargebacks.state, 'lost')));
  return sum(lost.map(({ amount }) => amount));
}
