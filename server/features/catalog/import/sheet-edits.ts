// Each row of an exported sheet carries a version: a short digest of every cell as it was. That
// tells the cells that she changed in the file from those that have changed in the shop since.

import type { VariantRow } from '../../../../db/schema/stock.ts';
import { digest } from '../../../platform/digest.ts';
import type { ProductRecord } from '../records.ts';
import { cleanText } from './files/text.ts';
import { fold, type ListedVariant, type Listing, type Report, SHEET_FIELDS } from './listing.ts';
import { addressOf, stockOf } from './stored-catalog.ts';

type Cells = Record<string, unknown>;

function categoriesCell(names: string[]): string[] {
  return names.map((name) => fold(cleanText(name))).sort();
}

function productCells(product: ProductRecord, publicUrl: string): Cells {
  return {
    ...Object.fromEntries(SHEET_FIELDS.map((name) => [name, product[name]])),
    name: product.name,
    category: categoriesCell(product.categories.map(({ name }) => name)),
    pictures: [...new Set(product.pictureRows.map((picture) => addressOf(picture, publicUrl)))],
  };
}

function variantCells(variant: VariantRow): Cells {
  const { name, sku, price, salePrice } = variant;
  return { variant: name, SKU: sku, price, 'sale price': salePrice, stock: stockOf(variant) };
}

function markOf(cell: string, value: unknown): string {
  return digest([cell, typeof value === 'string' ? cleanText(value) : value]).slice(0, 5);
}

/** `stamp` tells one export from another. It starts with a letter, which keeps it text. */
export function versionOf(
  stamp: string,
  product: ProductRecord,
  variant: VariantRow,
  publicUrl: string,
): string {
  const cells = { ...productCells(product, publicUrl), ...variantCells(variant) };
  return [stamp, ...Object.entries(cells).map(([cell, value]) => markOf(cell, value))].join('.');
}

export interface EditContext {
  publicUrl: string;
  report: Report;
  /** The changed cells of earlier imports, and those of this one. */
  applied: Set<string>;
  applying: string[];
}

/** Gives a test that passes a cell's value only if she changed it, and it has not been applied. */
function editsOf(
  id: string,
  current: Cells,
  { row, version, exportedStock }: ListedVariant,
  { report, applied, applying }: EditContext,
): <Value>(cell: string, value: Value, compared?: unknown) => Value | undefined {
  const [stamp, ...marks] = version?.split('.') ?? [];
  return (cell, value, compared = value) => {
    // A sheet from the first release has no version, but does have its counts as they were.
    const isCount = cell === 'stock' && exportedStock !== undefined;
    if (value === undefined || !(stamp ?? isCount)) return value;
    const exported = isCount ? [markOf(cell, exportedStock)] : marks;
    const mark = markOf(cell, compared);
    const currentMark = markOf(cell, current[cell]);
    if (exported.includes(mark)) return undefined;
    const key = digest([stamp ?? exportedStock, id, mark]);
    if (applied.has(key)) {
      if (mark !== currentMark) {
        report(
          row,
          `This ${cell} was imported before, and has changed since. It is left as it is.`,
        );
      }
      return undefined;
    }
    applying.push(key);
    if (mark !== currentMark && !exported.includes(currentMark)) {
      report(
        row,
        `The ${cell} has also changed in the shop since the export. The file's replaces it.`,
      );
    }
    return value;
  };
}

function variantEdits(
  listed: ListedVariant,
  known: ProductRecord,
  context: EditContext,
): ListedVariant[] {
  const stored = known.variants.find(({ id }) => id === listed.id);
  if (!stored) {
    if (!listed.id || !listed.version) return [listed];
    context.report(
      listed.row,
      'This variant has been removed since the export, so it is left out.',
    );
    return [];
  }
  const edited = editsOf(stored.id, variantCells(stored), listed, context);
  return [
    {
      row: listed.row,
      id: listed.id,
      name: edited('variant', listed.name) ?? '',
      sku: edited('SKU', listed.sku),
      price: edited('price', listed.price),
      salePrice: edited('sale price', listed.salePrice),
      stock: edited('stock', listed.stock),
    },
  ];
}

/** The listing without what she left as it was exported. */
export function keepEdits(listing: Listing, known: ProductRecord, context: EditContext): Listing {
  const variants = listing.variants.flatMap((listed) => variantEdits(listed, known, context));
  const exported = listing.variants.find(({ id, version }) => id && version);
  if (!exported) return { ...listing, variants };
  const edited = editsOf(known.id, productCells(known, context.publicUrl), exported, context);
  const { name, categories, pictures, details } = listing;
  const urls = pictures.map(({ url }) => url);
  return {
    ...listing,
    variants,
    name: edited('name', name) ?? known.name,
    categories:
      (categories.length > 0 && edited('category', categories, categoriesCell(categories))) || [],
    pictures: (pictures.length > 0 && edited('pictures', pictures, urls)) || [],
    details: Object.fromEntries(
      SHEET_FIELDS.map((field) => [field, edited(field, details[field])]),
    ),
  };
}
