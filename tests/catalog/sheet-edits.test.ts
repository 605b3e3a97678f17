import { stringify } from 'csv-stringify/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { cellsOf, type Importer, importer } from '../support/imports.ts';
import { type Shop, startShop } from '../support/shop.ts';

let shop: Shop;
let owner: Importer;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await importer(shop);
});
afterAll(() => shop.close());

/** A product's rows of a new export, with some cells changed. A column set to null is dropped. */
async function exported(name: string, cells: Record<string, string | null> = {}) {
  const [headings, ...rows] = cellsOf(await owner.export()) as [string[], ...string[][]];
  const own = rows
    .filter((row) => row[0] === name)
    .map((row) => row.map((cell, index) => cells[headings[index]!] ?? cell));
  return stringify(
    [headings, ...own].map((row) => row.filter((_, index) => cells[headings[index]!] !== null)),
  );
}

const edit = async (id: string, changes: object, variant = {}) =>
  owner.save(await owner.open(id), changes, variant).expect(200);
const formOf = async (id: string) => (await owner.open(id)).form;

test.each([{}, { version: null }])('the same file sets a count once, with %j', async (columns) => {
  const { id, name } = await owner.create(`Counted ${JSON.stringify(columns)}`, { stock: '3' });
  const file = await exported(name, { stock: '10', ...columns });
  await owner.import(file);
  await edit(id, {}, { stock: '7' });
  const { problems } = await owner.import(file);
  expect(problems[0]!.message).toContain('imported before');
  expect((await formOf(id)).variants[0]!.stock).toBe('7');
  await owner.import(await exported(name, { stock: '10', ...columns }));
  expect((await formOf(id)).variants[0]!.stock).toBe('10');
});

test('only the cells that she changed are applied, and a clash is shown', async () => {
  const { id } = await owner.create('Edited', { sku: 'A' }, { description: 'Old', weight: '1' });
  const [untouched, changed] = [
    await exported('Edited', { price: '5' }),
    await exported('Edited', { sku: 'B', description: 'File' }),
  ];
  await edit(
    id,
    { name: 'Renamed', description: 'Editor', weight: '2' },
    { price: '6', salePrice: '4' },
  );
  const before = await formOf(id);

  expect(await owner.import(untouched)).toMatchObject({
    products: [{ action: 'unchanged' }],
    problems: [],
  });
  const clash =
    "The description has also changed in the shop since the export. The file's replaces it.";
  expect((await owner.preview(changed)).problems).toEqual([{ row: 2, message: clash }]);
  await owner.import(changed);
  expect(await formOf(id)).toEqual({
    ...before,
    description: 'File',
    variants: [{ ...before.variants[0], sku: 'B' }],
  });
});

test('a variant that was removed since the export stays removed', async () => {
  const variants = [
    { name: 'A4', price: '5' },
    { name: 'A3', price: '9' },
  ];
  const { id, form } = await owner.create('Pair', {}, { variants });
  const file = await exported('Pair');
  await edit(id, { variants: form.variants.slice(1) });
  await owner.import(file);
  expect((await formOf(id)).variants).toMatchObject([{ name: 'A3' }]);
});
