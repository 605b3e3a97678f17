import { and, eq, gte, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { isAnyOf } from '../../../db/columns.ts';
import { only, type Queryable } from '../../../db/connection.ts';
import { checkouts } from '../../../db/schema/checkouts.ts';
import {
  type EventLineRow,
  eventLines,
  events,
  tillPolls,
  tillSales,
} from '../../../db/schema/events.ts';
import { variants } from '../../../db/schema/stock.ts';
import type { OrderMode } from '../../contract/orders.ts';
import type { Sales } from '../../contract/overview.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { logSkipped, watchService } from '../../platform/outages.ts';
import { DAY_MS } from '../../rules/days.ts';
import { idsOf } from '../../rules/lists.ts';
import { isCatchingUp } from '../settings/index.ts';
import { noteRestocks, toExchange } from './till-returns.ts';
import { storeTillSales } from './till-sales.ts';

/** An offline reader may report a sale three days late, under the time that it was made. */
export const LATE_DAYS = 4;
/** The longest period that the overview shows. */
const FIRST_DAYS = 90;

/** Stores Square's completed orders that are not the shop's own. */
export async function readTill(deps: Deps, signal: AbortSignal): Promise<void> {
  const {
    db,
    catalogSource: square,
    payments: { mode },
  } = deps;
  if (!square) return;
  // An order that is yet to be recovered would pass for the till's.
  if (await isCatchingUp(deps)) {
    throw new ShopError('PAUSED', 'That must wait until the shop has caught up with Square');
  }
  const [last] = await db.select().from(tillPolls).where(eq(tillPolls.mode, mode));
  const readAt = new Date();
  const since = new Date(
    last ? last.readAt.getTime() - LATE_DAYS * DAY_MS : Date.now() - FIRST_DAYS * DAY_MS,
  );
  const found = await watchService(deps, 'Square till', () =>
    square.listCompletedOrders(since, signal, logSkipped(deps)),
  );

  const ids = found.flatMap(({ id, returnsOf }) => [id, ...returnsOf]);
  const own = await db
    .select({ id: checkouts.providerOrderId })
    .from(checkouts)
    .where(sql`${checkouts.providerOrderId} = any(${sql.param(ids)})`);
  const ownIds = new Set(idsOf(own));
  const others = found
    .filter(({ id }) => !ownIds.has(id))
    .map((sale) => ({ ...sale, isOfOnlineOrder: sale.returnsOf.some((id) => ownIds.has(id)) }));
  const sales = await Promise.all(
    others.map(async (sale) => (sale.isOfOnlineOrder ? toExchange(db, sale) : [sale])),
  );
  await storeTillSales(db, mode, sales.flat());
  await noteRestocks(deps, others, signal);
  await db
    .insert(tillPolls)
    .values({ mode, readAt })
    .onConflictDoUpdate({ target: tillPolls.mode, set: { readAt } });
}

export async function sumTill(db: Queryable, mode: OrderMode, since: Date): Promise<Sales['till']> {
  return only(
    await db
      .select({
        orders: sql`count(*) filter (where ${tillSales.total} >= 0)`.mapWith(Number),
        net: sql`coalesce(sum(${tillSales.total}), 0)`.mapWith(Number),
      })
      .from(tillSales)
      .where(and(eq(tillSales.mode, mode), gte(tillSales.soldAt, since))),
  );
}

/** Square's times stop at milliseconds. */
function soldSince(start: PgColumn): SQL {
  return sql`${tillSales.soldAt} >= date_trunc('milliseconds', ${start})`;
}

const IS_DURING_EVENT = sql`${soldSince(events.startedAt)}
  and ${tillSales.soldAt} <= coalesce(${events.endedAt}, 'infinity')`;

/** What the till has reported of each line since it was added. `where` is on the lines or their events. */
export async function countTillUnits(
  db: Queryable,
  mode: OrderMode,
  where: SQL | undefined,
): Promise<(line: EventLineRow) => number> {
  const { rows } = await db.execute<{ key: string; units: number }>(sql`
    select event_id || ' ' || variant_id as key, sum(sold.value::int)::int as units
    from ${events}
    join ${tillSales} on mode = ${mode} and ${IS_DURING_EVENT}
    cross join jsonb_each_text(units) as sold
    join ${variants} on square_id = sold.key
    join ${eventLines} on event_id = events.id and variant_id = variants.id
    where ${and(soldSince(eventLines.addedAt), where)} group by 1`);
  const units = new Map(rows.map((row) => [row.key, row.units]));
  return ({ eventId, variantId }) => units.get(`${eventId} ${variantId}`) ?? 0;
}

/**
 * A query for each `sale_id` that has an `event_id`, with its `takings`. Where events overlap, a sale
 * belongs to the one that then had most of its units, and else to the one that began last.
 */
export function selectEventSales(mode: OrderMode, where: SQL = sql`true`): SQL {
  return sql`
    select distinct on (till_sales.id) till_sales.id as sale_id, events.id as event_id, total as takings
    from ${events} join ${tillSales} on mode = ${mode} and ${IS_DURING_EVENT}
    where ${where}
    order by till_sales.id, (
      select sum(sold.value::int) from jsonb_each_text(units) as sold
      join ${variants} on square_id = sold.key
      join ${eventLines} on event_lines.event_id = events.id and variant_id = variants.id
      where ${soldSince(eventLines.addedAt)}
    ) desc nulls last, started_at desc`;
}

/** In cents, by event. */
export async function sumTakings(
  db: Queryable,
  mode: OrderMode,
  eventIds: string[],
): Promise<Map<string, number>> {
  const isRecent = sql`sold_at >= (
    select min(started_at) - interval '1 ms' from ${events} where ${isAnyOf(events.id, eventIds)})`;
  const { rows } = await db.execute<{ id: string; total: number }>(sql`
    select event_id as id, sum(takings)::int as total
    from (${selectEventSales(mode, isRecent)}) as owned group by 1`);
  return new Map(rows.map(({ id, total }) => [id, total]));
}
