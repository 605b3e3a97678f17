import { MAX_VARIANTS } from '../../../../contract/limits.ts';
import { type Row, rowsWith } from '../files/row.ts';
import type { TableFormat } from '../files/table.ts';
import { decodeEntities, splitList } from '../files/text.ts';
import { fold, type ListedVariant, type Listing } from '../listing.ts';

const IMAGES = Array.from({ length: 20 }, (_, index) => `IMAGE${index + 1}`);

/** Such as "Size: A4". The TYPE column is no label: it often reads "Custom Property". */
function readChoices(row: Row, variation: string): string[] {
  const label = decodeEntities(row.text(`${variation} NAME`));
  const values = splitList(decodeEntities(row.text(`${variation} VALUES`)));
  // One over the limit is enough to have the listing refused.
  return values.slice(0, MAX_VARIANTS + 1).map((value) => (label ? `${label}: ${value}` : value));
}

function readNames(row: Row): string[] {
  const first = readChoices(row, 'VARIATION 1');
  const second = readChoices(row, 'VARIATION 2');
  if (first.length === 0 || second.length === 0) return [...first, ...second];
  return first.flatMap((one) => second.map((other) => `${one} / ${other}`));
}

function readVariants(row: Row): ListedVariant[] {
  const price = row.isInDollars('CURRENCY_CODE') ? row.cents('PRICE') : undefined;
  const names = readNames(row);
  if (names.length <= 1) {
    const sku = row.sku('SKU');
    const stock = row.count('QUANTITY');
    return [{ row: row.number, name: names[0] ?? '', price, sku, stock }];
  }
  const skus = row.text('SKU') && ' The SKUs are left out, as Etsy does not say which is whose.';
  row.report(
    `Etsy gives one price and one quantity for all ${names.length} variants. Check each price. The quantity is left out.${skus}`,
  );
  return names.map((name) => ({ row: row.number, name, price }));
}

function* read(rows: Row[]): Generator<Listing> {
  const seen = new Map<string, number>();
  for (const row of rowsWith(rows, 'TITLE', 'title')) {
    const name = decodeEntities(row.text('TITLE'));
    // Etsy gives no id, and two listings may share a title.
    const namesakes = seen.get(fold(name)) ?? 0;
    seen.set(fold(name), namesakes + 1);
    yield {
      row: row.number,
      key: `${namesakes}:${fold(name)}`,
      name,
      categories: [],
      details: { description: decodeEntities(row.text('DESCRIPTION')) || undefined },
      pictures: IMAGES.map((column) => ({ url: row.text(column), alt: '' })),
      variants: readVariants(row),
    };
  }
}

export const etsy: TableFormat = {
  format: 'etsy',
  recognises: (has) => has('TITLE') && has('CURRENCY_CODE', 'VARIATION 1 VALUES'),
  read,
};
