import { and, eq, sql } from 'drizzle-orm';
import { questions, reports } from '../../../db/schema/content.ts';
import { orders } from '../../../db/schema/orders.ts';
import type { LowStock, Overview } from '../../contract/overview.ts';
import type { Deps } from '../../platform/deps.ts';
import { isInShop, loadProducts } from '../catalog/index.ts';
import { concernsOwner } from '../orders/index.ts';
import { availableStock } from '../stock/index.ts';

const LOW_STOCK = 3;

export async function countWaiting({ db, payments }: Deps): Promise<Overview['waiting']> {
  const inMode = concernsOwner(payments.mode);
  return {
    toShip: await db.$count(orders, and(inMode, eq(orders.status, 'paid'))),
    flagged: await db.$count(orders, and(inMode, sql`${orders.flags} <> '{}'`)),
    questions: await db.$count(questions, eq(questions.answer, '')),
    reports: await db.$count(reports, eq(reports.done, false)),
  };
}

/** Held units count as still there. Sold-out variants come last, since many stay so for good. */
export async function findLowStock({ db }: Deps): Promise<LowStock[]> {
  const urgency = ({ left }: LowStock): number => left || LOW_STOCK + 1;
  return (await loadProducts(db))
    .filter(isInShop)
    .flatMap(({ id: productId, name, variants }) =>
      variants.map((variant) => ({
        productId,
        variantId: variant.id,
        name,
        variantName: variants.length > 1 ? variant.name : '',
        left: availableStock(variant, variant.held),
      })),
    )
    .filter(({ left }) => left <= LOW_STOCK)
    .sort((a, b) => urgency(a) - urgency(b));
}
