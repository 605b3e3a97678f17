import { and, eq, isNotNull, ne, sql } from 'drizzle-orm';
import { products } from '../../../db/schema/catalog.ts';
import { about, questions, reports } from '../../../db/schema/content.ts';
import { orders } from '../../../db/schema/orders.ts';
import { CHEAPEST_LABEL } from '../../contract/limits.ts';
import type { LowStock, Overview } from '../../contract/overview.ts';
import type { Handlers } from '../../platform/api/handlers.ts';
import type { Deps } from '../../platform/deps.ts';
import { DEFAULT_EMAIL, readOwner } from '../auth/index.ts';
import { isInShop, loadProducts, loadWaitingRuns } from '../catalog/index.ts';
import { concernsOwner, presentRuns, waitsToShip } from '../orders/index.ts';
import { countOwnProducts, loadSavedSettings, loadSettings } from '../settings/index.ts';
import { availableStock } from '../stock/index.ts';
import { readSales } from './sales.ts';
import { readTroubles, retryFailedJobs } from './troubles.ts';
import { choiceName } from '../../rules/offer.ts';

const LOW_STOCK = 3;

async function countWaiting({ db, payments }: Deps): Promise<Overview['waiting']> {
  const inMode = concernsOwner(payments.mode);
  return {
    toShip: await db.$count(orders, and(inMode, waitsToShip(db))),
    flagged: await db.$count(orders, and(inMode, sql`${orders.flags} <> '{}'`)),
    questions: await db.$count(questions, eq(questions.answer, '')),
    reports: await db.$count(reports, eq(reports.done, false)),
  };
}

/** Held units count as still there. Sold-out variants come last, since many stay so for good. */
async function findLowStock({ db }: Deps): Promise<LowStock[]> {
  const urgency = ({ left }: LowStock): number => left || LOW_STOCK + 1;
  const inRuns = (await loadWaitingRuns(db)).map(({ productId }) => productId);
  return (await loadProducts(db))
    .filter(isInShop)
    .filter(({ id }) => !inRuns.includes(id))
    .flatMap(({ id: productId, name, variants }) =>
      variants.map((variant) => ({
        productId,
        variantId: variant.id,
        name,
        variantName: choiceName({ variants }, variant),
        left: availableStock(variant, variant.held),
      })),
    )
    .filter(({ left }) => left <= LOW_STOCK)
    .sort((a, b) => urgency(a) - urgency(b));
}

/** Saving a page of settings unchanged also counts: the owner has seen it and agrees. */
async function readSetup(
  deps: Deps,
): Promise<Pick<Overview, 'setup' | 'untaxedProducts' | 'lowPostage'>> {
  const { db, payments, mailer } = deps;
  const saved = await loadSavedSettings(db);
  const { rateTable, postageConfirmed } = await loadSettings(db);
  const isListed = and(ne(products.source, 'demo'), eq(products.status, 'live'));
  const steps = {
    name: 'title' in saved,
    email: (await readOwner(db)).email !== DEFAULT_EMAIL,
    about: (await db.$count(about)) > 0,
    product: (await db.$count(products, isListed)) > 0,
    // Not `rateTable`, which an upgrade saves for her.
    shipping: 'letterRate' in saved,
    tax: 'taxRates' in saved,
    policies: 'shippingPolicy' in saved,
    mail: mailer !== null,
    payments: payments.mode === 'production',
  };
  const [realSale] = await db
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.mode, 'production'), isNotNull(orders.paidAt)))
    .limit(1);
  return {
    setup: realSale || Object.values(steps).every(Boolean) ? null : steps,
    untaxedProducts: steps.tax ? 0 : await countOwnProducts(db),
    lowPostage:
      !postageConfirmed && Object.values(rateTable).some(({ first }) => first < CHEAPEST_LABEL),
  };
}

export const overviewHandlers = {
  'GET /admin/overview': async ({ deps }) => ({
    waiting: await countWaiting(deps),
    lowStock: await findLowStock(deps),
    runs: (await presentRuns(deps)).filter(({ warning }) => warning),
    troubles: await readTroubles(deps),
    ...(await readSetup(deps)),
  }),
  'GET /admin/overview/sales': ({ deps, query }) => readSales(deps, Number(query.days)),
  'POST /admin/overview/retry-jobs': async ({ deps }) => {
    await retryFailedJobs(deps);
    return {};
  },
} satisfies Partial<Handlers>;
