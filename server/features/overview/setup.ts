import { and, eq, isNotNull, ne } from 'drizzle-orm';
import { products } from '../../../db/schema/catalog.ts';
import { about } from '../../../db/schema/content.ts';
import { orders } from '../../../db/schema/orders.ts';
import type { Overview } from '../../contract/overview.ts';
import type { Deps } from '../../platform/deps.ts';
import { DEFAULT_EMAIL, readOwner } from '../auth/index.ts';
import { countOwnProducts, loadSavedSettings } from '../settings/index.ts';

/** Saving a page of settings unchanged also counts: the owner has seen it and agrees. */
export async function readSetup(deps: Deps): Promise<Pick<Overview, 'setup' | 'untaxedProducts'>> {
  const { db, payments, carrier, mailer } = deps;
  const saved = await loadSavedSettings(db);
  const isListed = and(ne(products.source, 'demo'), eq(products.status, 'live'));
  const steps = {
    name: 'title' in saved,
    email: (await readOwner(db)).email !== DEFAULT_EMAIL,
    about: (await db.$count(about)) > 0,
    product: (await db.$count(products, isListed)) > 0,
    shipping: 'rateTable' in saved || carrier !== null,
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
  };
}
