import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { UNTRACKED_STOCK } from '../../server/contract/limits.ts';
import type { ItemOptions } from '../support/fake-square/catalog.ts';
import { OTHER_LOCATION } from '../support/fake-square/state.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { type Shopper, shopper } from '../support/shopper.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let demo: Shop;
let shop: SquareShop;
let square: SquareShop['square'];
let visitor: Shopper;
beforeAll(async () => {
  // Like most shops, this one ran as a demo first.
  demo = await startShop({ background: false });
  shop = await startSquareShop({ env: { DATABASE_URL: demo.deps.databaseUrl } });
  square = shop.square;
  visitor = shopper(shop);
});
beforeEach(() => shop.reset());
afterAll(() => shop.close().finally(demo.close));

const product = (productId: string) => visitor.read('/getProduct', { productId });
const slugs = async () =>
  (await visitor.read('/square/getSquareCategories')).categories.map(
    ({ slug }: { slug: string }) => slug,
  );

test('the demo products and their categories are gone once Square is set', async () => {
  const demoProducts = await shop.sql(`select id from products where source = 'demo'`);
  expect(demoProducts).not.toEqual([]);
  expect(await visitor.items()).toEqual([]);
  expect(await slugs()).toEqual([]);
  await visitor.purchase(demoProducts[0].id).expect(404);
});

describe('an item', () => {
  test('is listed under each of its categories', async () => {
    const categories = [square.addCategory('Sale'), square.addCategory('Stickers')];
    await shop.offer({
      name: 'Both',
      categories,
      data: { reporting_category: { id: categories[0] } },
    });
    expect(await visitor.items('sale')).toMatchObject([{ name: 'Both' }]);
    expect(await visitor.items('stickers')).toMatchObject([{ name: 'Both' }]);
  });

  test('that is marked sold out cannot be bought, though nobody counts it', async () => {
    const { id } = await shop.offer({ overrides: [{ sold_out: true }] });
    expect(await shop.stock(id)).toBe(0);
    expect((await visitor.purchase(id).expect(409)).body.code).toBe('OUT_OF_STOCK');
  });

  test('that is sold out for a while comes back by itself', async () => {
    const sold_out_valid_until = new Date(Date.now() + 1500).toISOString();
    const { id } = await shop.offer({ overrides: [{ sold_out: true, sold_out_valid_until }] });
    await expect.poll(() => shop.stock(id)).toBe(UNTRACKED_STOCK);
  });

  test.each<[ItemOptions, number]>([
    [{ stock: '0', tracked: false }, UNTRACKED_STOCK],
    [{ tracked: true }, 0],
    [{ stock: '-1' }, 0],
    [{ stock: '2.5' }, 2],
  ])('with %j has a stock of %i', async (item, stock) => {
    square.settings.autoSoldOut = false;
    expect(await shop.stock((await shop.offer(item)).id)).toBe(stock);
  });

  test('ignores counts for another location or state', async () => {
    const { id, variationId } = await shop.offer({ stock: 12 });
    square.setCount(variationId, 3, { locationId: OTHER_LOCATION });
    square.setCount(variationId, 4, { state: 'WASTE' });
    await shop.sync();
    expect(await shop.stock(id)).toBe(12);
  });

  test.each([
    [{}, 5],
    [{ price_money: { amount: 700, currency: 'USD' as const } }, 7],
    [{ price_money: { amount: 900, currency: 'USD' as const }, location_id: OTHER_LOCATION }, 5],
  ])('at 500 with the override %j costs $%i', async (override, price) => {
    const { id } = await shop.offer({ price: 500, overrides: [override] });
    expect((await product(id)).price).toBe(price);
  });

  test.each([
    ['pay.example/bat', 'https://pay.example/bat'],
    ['javascript:alert(1)', null],
  ])('with the payment link %s offers %s', async (typed, paymentLink) => {
    const { id } = await shop.offer({ attributes: { 'Payment link': typed } });
    expect((await product(id)).paymentLink).toBe(paymentLink);
  });

  test('keeps its id and address when it is renamed', async () => {
    const { id, itemId } = await shop.offer({ name: 'Old Name' });
    square.editItem(itemId, (item) => (item.item_data.name = 'New Name'));
    await shop.sync();
    expect(await product(id)).toMatchObject({ name: 'New Name', slug: 'old-name' });
  });

  test("keeps the owner's edits, and takes the rest from Square", async () => {
    const attributes = { 'Sale price': 4, Width: 2, Height: 3 };
    const { id, itemId } = await shop.offer({ attributes });
    const edit = `update products set width = 9, height = 9, edited_fields = '{width}' where square_id = $1`;
    await shop.sql(edit, itemId);
    await shop.sql(
      'update variants set sale_price = 100, sale_price_edited = true where id = $1',
      id,
    );
    square.editItem(itemId, (item) => (item.item_data.name = 'Edited'));
    await shop.sync();
    expect(await product(id)).toMatchObject({
      name: 'Edited',
      dimensions: { width: 9, height: 3 },
      saleDetails: { salePrice: 100 },
    });
  });

  test('that is deleted leaves the shop, but its pending order can be paid', async () => {
    const { id, itemId } = await shop.offer({ stock: 2 });
    const { buyer, token, link } = await shop.hold(id);
    await buyer.add(id);
    square.remove(itemId);
    await shop.sync();

    await visitor.purchase(id).expect(404);
    expect((await buyer.post('/removeFromCart', { productId: id })).body.items).toEqual([]);
    square.pay(link);
    expect((await buyer.order(token)).status).toBe('paid');
  });

  test('loses a variation that is deleted', async () => {
    const { id, variationId } = await shop.offer({ variations: [{ name: 'S' }, { name: 'L' }] });
    const item = await product(id);
    square.remove(variationId);
    await shop.sync();
    expect((await product(item.id)).variants).toMatchObject([{ name: 'L' }]);
    await visitor.purchase(id).expect(404);
  });
});

describe('a category', () => {
  test('that is renamed gets the address of its new name, even one that the demo had', async () => {
    const id = square.addCategory('Psoters');
    await shop.offer({ name: 'Big Dragon', categories: [id] });
    square.renameCategory(id, 'Posters');
    await shop.sync();
    expect(await visitor.items('posters')).toMatchObject([{ name: 'Big Dragon' }]);
    expect(await slugs()).not.toContain('psoters');
  });

  test('that is deleted leaves the shop, and its namesake has an address of its own', async () => {
    const [first] = [square.addCategory('Enamel Pins'), square.addCategory('Enamel Pins')];
    await shop.sync();
    expect(await slugs()).toEqual(expect.arrayContaining(['enamel-pins', 'enamel-pins-2']));
    square.remove(first);
    await shop.sync();
    expect((await slugs()).filter((slug: string) => slug.startsWith('enamel'))).toHaveLength(1);
  });
});

describe('a sync', () => {
  test.each([
    ['searchCatalog', 503, 0],
    ['searchCatalog', 'nonsense', 0],
    ['searchCatalog', 'html', 1],
    ['counts', 401, 0],
  ] as const)('changes nothing when %s gives %s after %i pages', async (endpoint, fault, pages) => {
    const { variationId } = await shop.offer({ stock: 5 });
    const before = await visitor.items();
    square.addItem();
    square.addItem();
    square.tillSale(variationId);
    square.settings.pageSize = 1;
    square.fail(endpoint, fault, Infinity, pages);

    await expect(shop.sync()).rejects.toThrow('Square');
    expect(await visitor.items()).toEqual(before);
    expect(await shop.sql('select service from outages')).toEqual([{ service: 'Square sync' }]);
  });

  test('that read earlier cannot put back a unit that a later one saw sold', async () => {
    const { id } = await shop.offer({ stock: 1 });
    const gate = square.gate('counts', 'after');
    const older = shop.sync();
    await gate.reached;
    const { token, link } = await shop.hold(id);
    square.pay(link);
    await shop.poll(token);
    await shop.sync();
    gate.release();
    await older;
    expect(await shop.stock(id)).toBe(0);
  });

  test('brings 101 items once each, with pictures from a later page', async () => {
    const categories = [square.addCategory('Hoard')];
    for (let n = 0; n < 101; n++) {
      square.addItem({ name: `Coin ${n}`, categories, images: [square.addImage()] });
    }
    await shop.sync();
    const items = await visitor.items('hoard');
    expect(items).toHaveLength(101);
    expect(new Set(items.map(({ images }) => images[0]!.url)).size).toBe(101);
  });
});
