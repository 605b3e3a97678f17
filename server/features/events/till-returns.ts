// A return at the till does not say whether it was restocked. The history of Square's counts does, but names no return.

import { and, eq, lt } from 'drizzle-orm';
import { isAnyOf } from '../../../db/columns.ts';
import type { Queryable } from '../../../db/connection.ts';
import { tillLines } from '../../../db/schema/events.ts';
import { variants } from '../../../db/schema/stock.ts';
import type { CompletedOrder } from '../../adapters/payments/catalog-source.ts';
import type { Deps } from '../../platform/deps.ts';
import { logSkipped, watchService } from '../../platform/outages.ts';
import { sum } from '../../rules/pricing.ts';
import { guessRefundedTax, recordSquareRestock } from '../orders/index.ts';

/** The till asks whether to restock as it refunds, so a restock this near to a return is of it. */
const NEAR_MS = 15 * 60_000;

/** The till's part in a return of an online order: what paid for new goods. The rest is that order's refund. */
export async function toExchange(db: Queryable, sale: CompletedOrder): Promise<CompletedOrder[]> {
  const sold = sale.lines.filter(({ quantity }) => quantity > 0);
  if (sold.length === 0) return [];
  if (sale.total >= 0) return [sale];
  // The online order's refund carries its own share of the returned tax.
  const tax = sale.tax + (await guessRefundedTax(db, sale.returnsOf, -sale.total));
  const returned = sum(sold.map(({ amount }) => amount)) + tax;
  const lines = sale.lines.map((line) =>
    line.amount < 0
      ? { ...line, amount: Math.round((line.amount * returned) / sale.returned) }
      : line,
  );
  return [{ ...sale, total: 0, tax, returned, lines }];
}

/** Takes back the cost of what these put in stock again. Those of the till are stored first. Safe to repeat. */
export async function noteRestocks(
  deps: Deps,
  sales: (CompletedOrder & { isOfOnlineOrder: boolean })[],
  signal: AbortSignal,
): Promise<void> {
  const { db, catalogSource: square } = deps;
  const returned = sales.flatMap((sale) =>
    sale.lines.flatMap(({ variationId, quantity, amount }, position) =>
      variationId && quantity < 0
        ? { sale, position, variationId, units: -quantity, price: amount / quantity }
        : [],
    ),
  );
  if (!square || returned.length === 0) return;
  const variationIds = [...new Set(returned.map(({ variationId }) => variationId))];
  const since = new Date(Math.min(...returned.map(({ sale }) => sale.soldAt.getTime())));
  const restocks = await watchService(deps, 'Square till', () =>
    square.listRestockedReturns(variationIds, since, signal, logSkipped(deps)),
  );

  // Square restocks nothing that it does not count, so all of that from the till is taken to be fit to sell again.
  const uncounted = await db
    .select({ id: variants.squareId })
    .from(variants)
    .where(and(isAnyOf(variants.squareId, variationIds), eq(variants.tracked, false)));
  const restocked = new Map(
    returned
      .filter(({ sale }) => !sale.isOfOnlineOrder)
      .filter(({ variationId }) => uncounted.some(({ id }) => id === variationId))
      .map((line) => [line, line.units]),
  );
  for (const { variationId, quantity, at } of restocks) {
    const distance = ({ sale }: { sale: CompletedOrder }): number => Math.abs(+sale.soldAt - +at);
    const [nearest] = returned
      .filter((line) => line.variationId === variationId && distance(line) < NEAR_MS)
      .filter((line) => (restocked.get(line) ?? 0) < line.units)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) restocked.set(nearest, (restocked.get(nearest) ?? 0) + quantity);
  }

  for (const [{ sale, position, variationId, units, price }, found] of restocked) {
    const count = Math.min(units, found);
    if (sale.isOfOnlineOrder) {
      await recordSquareRestock(deps, sale.returnsOf, {
        returnId: sale.id,
        variationId,
        units: count,
        at: sale.soldAt,
        isRefunded: -sale.total >= price || sale.lines.every(({ quantity }) => quantity < 0),
      });
      continue;
    }
    const [sold] = await db
      .select()
      .from(tillLines)
      .where(
        and(isAnyOf(tillLines.saleId, sale.returnsOf), eq(tillLines.variationId, variationId)),
      );
    await db
      .update(tillLines)
      .set({ restocked: count, unitCost: sold?.unitCost })
      .where(
        and(
          eq(tillLines.saleId, sale.id),
          eq(tillLines.position, position),
          lt(tillLines.restocked, count),
        ),
      );
  }
}
