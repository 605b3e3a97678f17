// The only code that changes a count. The caller has locked the variants.

import { and, desc, eq, lt, sql } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { stockMovements, variants } from '../../../db/schema/stock.ts';
import type { MovementReason, StockHistory } from '../../contract/stock.ts';
import { announce } from '../../platform/changes.ts';
import { pick } from '../../rules/pick.ts';

/** Past this many, one announcement says that any count may have changed. */
const MAX_ANNOUNCED = 100;

/** How much each counter rises, for one variant. */
export interface Move {
  variantId: string;
  onHand?: number;
  uncounted?: number;
  held?: number;
  orderNumber?: number;
}

/**
 * Moves the counters, and records why wherever that changes a count. A hold changes none, so it
 * needs no reason. Name each variant once.
 */
export async function moveStock(
  tx: Transaction,
  reason: MovementReason | null,
  moves: Move[],
): Promise<void> {
  if (moves.length === 0) return;
  const rows = moves.map((move) => ({ onHand: 0, uncounted: 0, held: 0, ...move }));
  await tx.execute(sql`
    with moved as (
      update ${variants} set on_hand = on_hand + move."onHand",
        uncounted = variants.uncounted + move.uncounted, held = variants.held + move.held
      from jsonb_to_recordset(${JSON.stringify(rows)})
        as move ("variantId" uuid, "onHand" int, uncounted int, held int, "orderNumber" int)
      where id = move."variantId"
      returning id, move."onHand" - move.uncounted as change,
        on_hand - variants.uncounted as count, move."orderNumber")
    insert into ${stockMovements} (variant_id, change, count, reason, order_number)
    select id, change, count, ${reason}, "orderNumber" from moved where change <> 0`);
  await announce(tx, 'stock', moves.length > MAX_ANNOUNCED ? [] : moves.map((m) => m.variantId));
}

/** For counts that were typed or imported, by variant id. */
export async function setCounts(
  tx: Transaction,
  reason: MovementReason,
  counts: Map<string, number>,
): Promise<void> {
  if (counts.size === 0) return;
  const current = await tx
    .select(pick(variants, ['id', 'onHand']))
    .from(variants)
    .where(sql`${variants.id} = any(${sql.param([...counts.keys()])})`);
  const moves = current.map(({ id, onHand }) => ({
    variantId: id,
    onHand: (counts.get(id) ?? onHand) - onHand,
  }));
  await moveStock(
    tx,
    reason,
    moves.filter(({ onHand }) => onHand !== 0),
  );
}

const PAGE_SIZE = 20;

export async function readStockHistory(
  db: Queryable,
  productId: string,
  before?: number,
): Promise<StockHistory> {
  const { id } = stockMovements;
  const rows = await db
    .select(
      pick(stockMovements, ['id', 'variantId', 'change', 'count', 'reason', 'orderNumber', 'at']),
    )
    .from(stockMovements)
    .innerJoin(variants, eq(variants.id, stockMovements.variantId))
    .where(
      and(eq(variants.productId, productId), before === undefined ? undefined : lt(id, before)),
    )
    .orderBy(desc(id))
    .limit(PAGE_SIZE + 1);
  const page = rows.slice(0, PAGE_SIZE);
  return {
    movements: page.map((row) => ({ ...row, at: row.at.toISOString() })),
    cursor: rows.length > PAGE_SIZE ? String(page.at(-1)?.id) : undefined,
  };
}
