import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buy, type OrderDesk, orderDesk } from '../support/orders.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { startShop } from '../support/shop.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let shop: SquareShop;
let editor: ProductEditor;
let desk: OrderDesk;
beforeAll(async () => {
  shop = await startSquareShop();
  [editor, desk] = [await productEditor(shop), await orderDesk(shop)];
});
afterAll(() => shop.close());

const countOf = async (id: string) => (await editor.open(id)).variants[0]!.stock!;
const recount = async (id: string, stock: number) =>
  editor.save(await editor.open(id), {}, { stock: String(stock) }).expect(200);

/** Oldest first. */
async function historyOf(id: string, cursor?: string) {
  const page = await editor.read(`/products/${id}/stock`, { cursor });
  return [...(page.cursor ? await historyOf(id, page.cursor) : []), ...page.movements.reverse()];
}

function importCount(id: string, name: string, stock: number) {
  const sheet = Buffer.from(`id,name,stock\n${id},${name},${stock}\n`);
  return editor.api.post('/api/admin/import').attach('file', sheet, 'sheet.csv').expect(200);
}

test('the history gives each movement with its reason and its order', async () => {
  const { id } = await editor.create('Pin', { stock: '10' });
  const { number } = await buy(shop, { [id]: 3 });
  await shop.hold(id);
  await desk.refund(number, [1], { restock: true });
  await importCount(id, 'Pin', 20);
  expect(await historyOf(id)).toMatchObject([
    { reason: 'counted', change: 10, count: 10, orderNumber: null },
    { reason: 'sold', change: -3, count: 7, orderNumber: number },
    { reason: 'restocked', change: 1, count: 8, orderNumber: number },
    { reason: 'imported', change: 12, count: 20 },
  ]);
});

test('a count always equals its history', async () => {
  const { id } = await editor.create('Badge', { stock: '6' });
  const orders: number[] = [];
  const kind = fc.constantFrom('buy', 'buy', 'refund', 'count', 'import');
  for (const [step, amount] of fc.sample(fc.tuple(kind, fc.nat(8)), { seed: 12, numRuns: 45 })) {
    const quantity = Math.min(1 + (amount % 3), await countOf(id));
    if (step === 'count') await recount(id, amount);
    else if (step === 'import') await importCount(id, 'Badge', amount);
    else if (step === 'buy' && quantity > 0)
      orders.push((await buy(shop, { [id]: quantity })).number);
    else if (orders.length > 0)
      await desk.refund(orders[amount % orders.length]!, [1], { restock: true });

    const history = await historyOf(id);
    const total = history.reduce((sum, { change }) => sum + change, 0);
    expect([total, history.at(-1).count]).toEqual(Array(2).fill(await countOf(id)));
  }
});

test('going live gives back what the sandbox sold, once, unless she has counted since', async () => {
  const [sold, counted] = [
    await editor.create('Sold', { stock: '10' }),
    await editor.create('Counted', { stock: '10' }),
  ];
  const { number } = await buy(shop, { [sold.id]: 3, [counted.id]: 3 });
  await desk.refund(number, [1], { restock: true });
  await recount(counted.id, 9);

  const env = {
    ...shop.square.env,
    SQUARE_ENVIRONMENT: 'production',
    DATABASE_URL: shop.deps.databaseUrl,
  };
  for (let starts = 0; starts < 2; starts++)
    await (await startShop({ env, background: false })).close();
  expect([await countOf(sold.id), await countOf(counted.id)]).toEqual([10, 9]);
});
