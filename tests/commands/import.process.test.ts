import { afterAll, beforeAll, expect, test } from 'vitest';
import { fixturePath } from '../support/imports.ts';
import { runCommand } from '../support/process.ts';
import { type Shop, startShop } from '../support/shop.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ background: false });
});
afterAll(() => shop.close());

const run = (...args: string[]) =>
  runCommand(['import', ...args], { env: { DATABASE_URL: shop.deps.databaseUrl } });
const imported = () =>
  shop.sql(`select name from products where source = 'shop' order by position`);

test('--dry-run --json prints the products and problems, and nothing else', async () => {
  const { code, stdout } = await run(fixturePath('shopify-new.csv'), '--dry-run', '--json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    format: 'shopify',
    products: [
      {
        name: 'Moth Print',
        category: 'Posters',
        variants: [
          { name: 'A4 / Matte', priceCents: 2400, salePriceCents: 1800, stock: 4 },
          { name: 'A3 / Matte', priceCents: 3000, salePriceCents: null, stock: null },
        ],
      },
      {
        name: 'Toad Pin',
        category: 'Pins',
        variants: [{ name: '', priceCents: 950, salePriceCents: null, stock: null }],
      },
    ],
    problems: [
      { row: 2, message: 'Moth Print needs a stock count.' },
      { row: 6, message: 'Skipped "Voucher". The shop does not sell gift cards.' },
    ],
  });
  expect(await imported()).toEqual([]);
});

test('two imports at once add each product once, and --no-images leaves pictures out', async () => {
  const runs = await Promise.all(
    [1, 2].map(() => run(fixturePath('big-cartel.json'), '--no-images')),
  );
  expect(runs.map(({ stdout }) => /create \d/.exec(stdout)?.[0]).sort()).toEqual([
    'create 0',
    'create 2',
  ]);
  expect(await imported()).toEqual([{ name: 'Crow Tote' }, { name: 'Worm Patch' }]);
  expect(await shop.sql(`select url from product_pictures where url like 'http%'`)).toEqual([]);
});

test.each([
  [[], 'Usage:'],
  [['a.csv', '--force'], 'Usage:'],
  [[fixturePath('missing.csv'), '--json'], 'no such file'],
])('%j fails with a message', async (args, message) => {
  expect(await run(...args)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
