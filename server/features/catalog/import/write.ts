import { fromNewRow } from '../../../../db/columns.ts';
import { inChunks, type Transaction } from '../../../../db/connection.ts';
import { productPictures, products } from '../../../../db/schema/catalog.ts';
import type { ImportFormat } from '../../../contract/import.ts';
import { lockVariants, upsertVariants } from '../../stock/index.ts';
import { guessPackageType } from '../package-guess.ts';
import { claimProductSlug } from '../slugs.ts';
import { SHEET_FIELDS } from './listing.ts';
import { importKey } from './match.ts';
import type { Plan, Step } from './plan.ts';
import { addressOf, type StoredCatalog } from './stored-catalog.ts';
import { writeCategories } from './write-categories.ts';

const OFFER = ['name', 'sku', 'price', 'salePrice'] as const;
const COUNT = ['tracked', 'onHand', 'needsCount'] as const;

async function writeProducts(
  tx: Transaction,
  steps: Step[],
  catalog: StoredCatalog,
  format: ImportFormat,
): Promise<void> {
  const slugs = new Set(catalog.products.map(({ slug }) => slug));
  // New work leads the shop's lists, here in the file's order.
  const first = (catalog.products[0]?.position ?? 0) - steps.length;
  const rows = steps.flatMap(({ id, known, listing, columns }, index) => {
    if (known) return Object.keys(columns).length > 0 ? { ...known, ...columns } : [];
    return {
      ...({ id, source: 'shop', status: 'draft', name: listing.name } as const),
      importKey: importKey(format, listing),
      slug: claimProductSlug(listing.name, slugs),
      position: first + index,
      packageType: guessPackageType(listing.categories),
      ...columns,
    };
  });
  const set = fromNewRow(['name', ...SHEET_FIELDS]);
  await inChunks(rows, (some) =>
    tx.insert(products).values(some).onConflictDoUpdate({ target: products.id, set }),
  );
}

async function writeVariants(tx: Transaction, steps: Step[]): Promise<void> {
  const changed = steps.flatMap(({ id: productId, variants: planned }) =>
    planned
      .filter(({ changes }) => changes.length > 0)
      .map((variant) => ({
        ...variant,
        productId,
        tracked: variant.stock !== 'unlimited',
        onHand: typeof variant.stock === 'number' ? variant.stock : 0,
        needsCount: variant.stock === undefined,
      })),
  );
  // In the order in which a checkout locks them.
  await inChunks(changed.map(({ id }) => id).sort(), (ids) => lockVariants(tx, ids));
  for (const setsStock of [true, false]) {
    const columns = [...OFFER, ...(setsStock ? COUNT : [])];
    await inChunks(
      changed.filter((variant) => variant.setsStock === setsStock),
      (some) => upsertVariants(tx, some, columns),
    );
  }
}

async function writePictures(
  tx: Transaction,
  steps: Step[],
  catalog: StoredCatalog,
  publicUrl: string,
): Promise<void> {
  const stored = catalog.products.flatMap(({ pictures }) => pictures);
  const byAddress = new Map(stored.map((picture) => [addressOf(picture, publicUrl), picture]));
  const rows = steps.flatMap(({ id: productId, known, newPictures }) =>
    newPictures.map(({ url, alt }, index) => ({
      url,
      ...byAddress.get(url),
      ...{ productId, alt, position: (known?.pictures.at(-1)?.position ?? -1) + 1 + index },
    })),
  );
  await inChunks(rows, (some) => tx.insert(productPictures).values(some));
}

/** The catalogue must have been locked since `catalog` was read. */
export async function writePlan(
  tx: Transaction,
  plan: Plan,
  catalog: StoredCatalog,
  publicUrl: string,
): Promise<void> {
  const steps = plan.steps.filter(({ action }) => action === 'create' || action === 'update');
  await writeProducts(tx, steps, catalog, plan.format);
  await writeCategories(tx, steps, catalog);
  await writePictures(tx, steps, catalog, publicUrl);
  // Last, since checkouts wait for these rows.
  await writeVariants(tx, steps);
}
