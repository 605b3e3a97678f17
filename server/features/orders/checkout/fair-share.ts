import { sql } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { param, preparedSql } from '../../../../db/prepared.ts';
import { rateLimited } from '../../../platform/rate-limit.ts';
import { idsOf } from '../../../rules/lists.ts';
import type { Draft } from './draft.ts';

/** Of a product's counted units. A free order counts as held for as long as a hold would last. */
type Share = { id: string; stock: number; taken: number; waitMs: number };

const readShares = preparedSql<Share>(
  'visitor_shares',
  sql`
    select product_id as id, sum(quantity)::int as taken,
      extract(epoch from min(expires_at) - now())::float * 1000 as "waitMs",
      (coalesce(sum(quantity) filter (where status <> 'pending'), 0) + (
      select sum(greatest(on_hand - uncounted, 0)) from variants sibling
      where sibling.product_id = variants.product_id and tracked and not archived))::int as stock
    from orders
    join order_lines on order_id = orders.id
    join variants on variants.id = variant_id and (tracked or run_id is not null)
    where visitor = ${param('visitor')} and (status = 'pending' or expires_at > now())
      and product_id = any(${param('productIds')})
    group by product_id`,
);

/**
 * One network address may hold half of a product's stock unpaid, or one purchase's limit if that is
 * more. So a script cannot take it all, while a crowd on one wifi can buy. Call it with the order placed.
 */
export async function assertFairShare(tx: Transaction, { visitor, lines }: Draft): Promise<void> {
  const counted = lines
    .filter(({ product, variant }) => (product.run ? product.run.cap : variant.tracked))
    .map(({ product }) => product);
  if (!visitor || counted.length === 0) return;
  // Orders for other variants of the product have not waited for this one's locks.
  if (counted.some(({ variants }) => variants.length > 1)) {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${visitor}, 0))`);
  }
  const rows = await readShares(tx, { visitor, productIds: idsOf(counted) });

  for (const { id, name, maxPerPurchase, run } of counted) {
    const share = rows.find((row) => row.id === id);
    if (!share || share.taken <= Math.max((run?.cap ?? share.stock) / 2, maxPerPurchase)) continue;
    const minutes = Math.max(1, Math.ceil(share.waitMs / 60_000));
    throw rateLimited(
      `Unpaid checkouts from your network already hold their share of ${name}. Try again once one is paid, or in ${minutes} min.`,
      share.waitMs,
    );
  }
}
