// A commission with all that says how it stands.
import { and, eq, getTableColumns, isNotNull, ne, type SQL, sql } from 'drizzle-orm';
import { isAnyOf } from '../../../db/columns.ts';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { type CommissionRow, commissions } from '../../../db/schema/commissions.ts';
import { chargebacks, fees } from '../../../db/schema/fees.ts';
import { threadEntries, type ThreadRow, threads } from '../../../db/schema/inbox.ts';
import { orderLines, type OrderRow, orders } from '../../../db/schema/orders.ts';
import { type RefundRow, refunds } from '../../../db/schema/refunds.ts';
import type { OrderMode } from '../../contract/orders.ts';
import type { Deps } from '../../platform/deps.ts';
import { transact } from '../../platform/changes.ts';
import { ShopError } from '../../platform/errors.ts';
import { groupBy, idsOf } from '../../rules/lists.ts';
import { sum } from '../../rules/pricing.ts';
import { sumChargedBack } from '../../rules/refund-amounts.ts';
import { concernsOwner, lockOrders } from '../orders/index.ts';
import { holdsSlot, lockOffering } from './slots.ts';

export interface Payment extends OrderRow {
  paidAt: Date;
  /** Those that have not failed. */
  refunds: RefundRow[];
  /** In cents, with any tax and postage: what the client's bank has taken back for good. */
  chargedBack: number;
  /** It has had a chargeback, and Square has decided each. */
  isDecided: boolean;
}

export interface CommissionRecord extends CommissionRow {
  thread: ThreadRow;
  holdsSlot: boolean;
  /** Oldest first. Test payments stop counting once the shop leaves their mode. */
  payments: Payment[];
  /** The sketch that waits for the client's answer. */
  sketchId: string | null;
}

async function readPayments(
  db: Queryable,
  mode: OrderMode,
  commissionIds: string[],
): Promise<Map<string, Payment[]>> {
  const paid = await db
    .select({ ...getTableColumns(orders), commissionId: orderLines.commissionId })
    .from(orderLines)
    .innerJoin(orders, eq(orders.id, orderLines.orderId))
    .where(
      and(
        isAnyOf(orderLines.commissionId, commissionIds),
        isNotNull(orders.paidAt),
        concernsOwner(mode),
      ),
    )
    .orderBy(orders.paidAt, orders.number);
  const given = await db
    .select()
    .from(refunds)
    .where(and(isAnyOf(refunds.orderId, idsOf(paid)), ne(refunds.status, 'failed')));
  const disputes = await db
    .select({ orderId: fees.orderId, state: chargebacks.state, amount: chargebacks.amount })
    .from(chargebacks)
    .innerJoin(fees, eq(fees.id, chargebacks.paymentId))
    .where(isAnyOf(fees.orderId, idsOf(paid)));
  const payments = paid.map((order) => {
    const own = disputes.filter(({ orderId }) => orderId === order.id);
    const back = given.filter(({ orderId }) => orderId === order.id);
    const lost = sum(own.map(({ state, amount }) => (state === 'lost' ? amount : 0)));
    return {
      ...order,
      paidAt: order.paidAt ?? order.createdAt,
      refunds: back,
      chargedBack: Math.max(0, lost - sumChargedBack(back)),
      isDecided: own.length > 0 && own.every(({ state }) => state !== 'open'),
    };
  });
  return groupBy(payments, ({ commissionId }) => commissionId ?? '');
}

const OPEN_SKETCH = sql<string | null>`(
  select case when event ->> 'type' = 'sketch' then id end from ${threadEntries}
  where thread_id = threads.id and event ->> 'type' in ('sketch', 'approved', 'revision', 'delivered')
  order by position desc limit 1)`;

export async function readCommissions(
  db: Queryable,
  mode: OrderMode,
  where: SQL | undefined,
): Promise<CommissionRecord[]> {
  const rows = await db
    .select({
      row: commissions,
      thread: threads,
      holdsSlot: holdsSlot(mode),
      sketchId: OPEN_SKETCH,
    })
    .from(commissions)
    .innerJoin(threads, eq(threads.id, commissions.threadId))
    .where(where)
    .orderBy(commissions.number);
  const payments = await readPayments(
    db,
    mode,
    rows.map(({ row }) => row.id),
  );
  return rows.map(({ row, ...more }) => ({
    ...row,
    ...more,
    payments: payments.get(row.id) ?? [],
  }));
}

/** The client's way to it, or hers. */
export type CommissionKey = { token: string } | { number: number };

export async function findCommission(
  { db, payments }: Pick<Deps, 'payments'> & { db: Queryable },
  key: CommissionKey,
): Promise<CommissionRecord> {
  const where = 'token' in key ? eq(threads.token, key.token) : eq(commissions.number, key.number);
  const [found] = await readCommissions(db, payments.mode, where);
  if (!found) throw new ShopError('NOT_FOUND', 'There is no such commission');
  return found;
}

/**
 * Runs a change on the commission as it stands under its locks: its offering, which its other changes
 * wait for too, and then its orders, which a payment or a refund waits for.
 */
export async function changeCommission<Result>(
  deps: Deps,
  key: CommissionKey,
  change: (tx: Transaction, commission: CommissionRecord) => Promise<Result>,
): Promise<Result> {
  const { id, offeringId } = await findCommission(deps, key);
  return transact(deps, async (tx) => {
    await lockOffering(tx, offeringId);
    const lines = await tx.select().from(orderLines).where(eq(orderLines.commissionId, id));
    await lockOrders(
      tx,
      lines.map(({ orderId }) => orderId),
    );
    return change(tx, await findCommission({ db: tx, payments: deps.payments }, key));
  });
}

export async function updateCommission(
  tx: Transaction,
  { id }: CommissionRow,
  changes: Partial<CommissionRow>,
): Promise<void> {
  await tx.update(commissions).set(changes).where(eq(commissions.id, id));
}

/** For a payment that a restore has recovered. Null if its commission came after the backup. */
export async function ifStillKnown(db: Queryable, id: string | undefined): Promise<string | null> {
  return id && (await db.$count(commissions, eq(commissions.id, id))) > 0 ? id : null;
}
