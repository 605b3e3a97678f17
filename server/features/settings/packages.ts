import { and, eq, ne, notInArray } from 'drizzle-orm';
import type { Transaction } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import type { Settings } from '../../contract/settings.ts';
import { badField } from '../../platform/errors.ts';
import { loadSettings } from './store.ts';

/** Rates for exactly her packages. A program that knows only the first three leaves the others' alone. */
export async function fitRates(
  tx: Transaction,
  changes: Partial<Settings>,
): Promise<Settings['rateTable']> {
  const saved = await loadSettings(tx);
  const ids = (changes.packages ?? saved.packages).map(({ id }) => id);
  const [stranded] = await tx
    .select({ name: products.name })
    .from(products)
    .where(
      and(
        notInArray(products.packageType, ids),
        ne(products.status, 'archived'),
        eq(products.withdrawn, false),
      ),
    )
    .limit(1);
  if (stranded && changes.packages) {
    throw badField(
      'packages',
      `${stranded.name} uses a package that you removed. Give it another first.`,
    );
  }
  return Object.fromEntries(
    ids.map((id) => {
      const rates = changes.rateTable?.[id] ?? saved.rateTable[id];
      if (!rates) throw badField(`rateTable.${id}.first`, 'Postage is required');
      return [id, rates];
    }),
  );
}
