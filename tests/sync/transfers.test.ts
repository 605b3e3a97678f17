import { afterAll, afterEach, expect, onTestFinished, test } from 'vitest';
import { chooseSource } from '../../server/features/sync/index.ts';
import { buy, orderDesk } from '../support/orders.ts';
import { canvas, productEditor } from '../support/product-editor.ts';
import { startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';
import { startSquareShop } from '../support/square-shop.ts';

const shop = await startSquareShop();
const { square } = shop;
const [owner, desk] = [await productEditor(shop), await orderDesk(shop)];
afterEach(() => shop.reset());
afterAll(() => shop.close());

const send = (ids: string[], more = {}) =>
  owner.post('/products/send-to-square', { ids, ...more }).expect(202);
const itemsNamed = (name: string) =>
  square.items.filter(({ item_data }) => item_data.name === name);
const countsOf = (name: string) =>
  itemsNamed(name).flatMap(({ item_data }) =>
    item_data.variations.map(({ id }) => square.count(id)),
  );
const transferOf = async (id: string) =>
  (await owner.read('/transfers')).transfers.find((one) => one.id === id);
const listed = async (name: string) =>
  (await shopper(shop).items()).filter((item) => item.name === name);

async function work() {
  await Promise.all([shop.chore('send_products'), shop.chore('send_products')]);
  await shop.recount();
  await shop.sync();
}

test('a product arrives whole in Square, and is the same product here', async () => {
  const tax = square.addTax(6.25);
  const category = (await owner.post('/categories', { name: 'Charms' })).body;
  const { url } = (await owner.upload(await canvas(700, 500).webp().toBuffer(), 'a.webp')).body;
  const variants = [
    { name: 'Gold', sku: 'G1', price: '12', salePrice: '9', tracked: true, stock: '7' },
    { name: 'Plain', price: '8', tracked: false },
  ];
  const more = {
    variants,
    description: `So **shiny** <b>&#38; "bright"\n\n- one\n  - two\n\n${'long '.repeat(1000)}end`,
    weight: '3',
    packageType: 'box',
    categoryIds: [category.id],
    pictures: [
      { url, alt: 'One' },
      { url, alt: 'Two' },
    ],
  };
  const [charm, second] = [
    await owner.create('Charm', {}, more),
    await owner.create('Second', {}, { categoryIds: [category.id] }),
  ];
  const buyer = shopper(shop);
  await buyer.add(charm.id);
  const before = await buyer.product(charm.slug);

  const plan = (
    await owner.post('/products/send-to-square/preview', { ids: [charm.id] }).expect(200)
  ).body;
  expect(plan).toMatchObject({
    taxes: [{ id: tax }],
    products: [
      { hasPicture: true, categories: ['Charms'], variants: [{ count: 7 }, { count: null }] },
    ],
  });
  await Promise.all([send([charm.id, second.id]), send([charm.id])]);
  await work();
  await send([charm.id]);
  await work();

  expect(square.categories).toHaveLength(1);
  expect(itemsNamed('Charm')).toMatchObject([
    {
      item_data: {
        tax_ids: [tax],
        image_ids: { length: 1 },
        categories: [{ id: square.categories[0]!.id }],
      },
    },
  ]);
  expect(await listed('Charm')).toEqual([before]);
  const after = await owner.open(charm.id);
  expect(after).toMatchObject({ source: 'square', form: charm.form });
  expect(await buyer.cart()).toEqual([{ product: charm.variants[0]!.id, quantity: 1 }]);
  await owner.save(after, { pictures: [{ url, alt: 'Only' }] }).expect(200);

  square.tillSale(itemsNamed('Charm')[0]!.item_data.variations[0]!.id, 2);
  await shop.sync();
  expect([countsOf('Charm')[0], await shop.stock(charm.variants[0]!.id)]).toEqual([5, 5]);
});

test('unless she chooses, it gets the taxes that most of her items have', async () => {
  const [home, county, away] = [square.addTax(6), square.addTax(1), square.addTax(8)];
  for (const taxes of [[away], [home, county], [county, home], [home, county]])
    square.addItem({ taxes });
  await shop.sync();
  const { id } = await owner.create('Taxed');
  const { taxes } = (await owner.post('/products/send-to-square/preview', { ids: [id] })).body;
  await send([id]);
  await work();
  expect(itemsNamed('Taxed')[0]!.item_data.tax_ids).toEqual([home, county]);
  expect(taxes.slice(-3)).toMatchObject([{ isUsual: true }, { isUsual: true }, { isUsual: false }]);
});

test('units that are held, sold or refunded while it moves are counted once', async () => {
  const { id } = await owner.create('Mover', { stock: '20' });
  const early = await buy(shop, { [id]: 2 });
  const [paid, lapsed] = [await shop.hold(id, 3), await shop.hold(id, 1)];
  await send([id]);
  const gate = square.gate('upsert', 'after');
  const sending = shop.chore('send_products');
  await gate.reached;
  await buy(shop, { [id]: 1 });
  await shop.sync();
  expect(await listed('Mover')).toMatchObject([{ id, stock: 13 }]);
  gate.release();
  await sending;

  // Square has yet to be given its count.
  const late = await buy(shop, { [id]: 2 });
  await shop.sync();
  square.pay(paid.link);
  await paid.buyer.order(paid.token);
  await shop.expire(lapsed.token);
  await desk.refund(early.number, [1], { restock: true });
  await work();
  expect([countsOf('Mover'), await shop.stock(id), (await desk.read(late.number)).flags]).toEqual([
    [13],
    13,
    [],
  ]);
});

test.each(['upsert', 'addImage', 'changeCounts'] as const)(
  'losing the answer to %s, until Square has forgotten the key, still gives one of each',
  async (endpoint) => {
    const name = `Lost ${endpoint}`;
    const { url } = (await owner.upload(await canvas(40, 40).png().toBuffer())).body;
    const { id } = await owner.create(name, { stock: '6' }, { pictures: [{ url, alt: '' }] });
    await send([id]);
    square.fail(endpoint, 'drop-after');
    await work();
    square.recover();
    square.forgetIdempotencyKeys();
    await work();
    expect(itemsNamed(name)).toMatchObject([{ item_data: { image_ids: { length: 1 } } }]);
    expect([countsOf(name), await listed(name), await transferOf(id)]).toMatchObject([
      [6],
      [{ id, stock: 6 }],
      { state: 'done' },
    ]);
  },
);

test('one that Square refuses, or that cannot go, stays on sale and stops no other', async () => {
  const [good, free, refused] = [
    await owner.create('Good'),
    await owner.create('Free', { price: '0' }),
    await owner.create('Cursed', { stock: '4' }),
  ];
  square.settings.refusedItemName = 'Cursed';
  await send([refused.id, free.id, good.id]);
  await work();
  expect(await Promise.all([refused, free, good].map(({ id }) => transferOf(id)))).toMatchObject([
    { state: 'failed', problem: 'Square refused it: INVALID_VALUE.' },
    { state: 'failed', problem: 'Each variant needs a price above $0.' },
    { state: 'done' },
  ]);
  expect(await owner.open(refused.id)).toEqual(refused);

  shop.reset();
  await send([refused.id]);
  square.lockCatalog(400);
  await work();
  await expect.poll(() => work().then(() => countsOf('Cursed'))).toEqual([4]);
});

test('a description that is too long for Square once it is HTML stops its product', async () => {
  const { id } = await owner.create('Wordy', {}, { description: '&'.repeat(14_000) });
  const { body } = await owner.post('/products/send-to-square/preview', { ids: [id] });
  expect(body.products[0].obstacle).toBe('Its description is too long for Square. Shorten it.');
});

test.each([
  ['own', 7],
  ['square', 4],
] as const)('twins become one product, with the %s count', async (count, expected) => {
  const name = `Twin ${count}`;
  const own = await owner.create(`My ${name}`, { stock: '8', sku: name });
  const theirs = await shop.offer({
    name,
    variations: [{ price: 700, stock: 7, data: { sku: name.toUpperCase() } }],
  });
  await shop.sql('update variants set cost = 300 where id = $1', theirs.id);
  const [sold, held, carter] = [
    await buy(shop, { [theirs.id]: 2 }),
    await shop.hold(theirs.id),
    shopper(shop),
  ];
  await carter.add(theirs.id);
  await send([own.id]);
  await work();
  expect((await transferOf(own.id)).problem).toContain('Link them instead');

  const [pair, ...others] = (await owner.read('/twins')).twins;
  expect([pair, others]).toMatchObject([
    { ownId: own.id, by: 'sku', variants: [{ own: { count: 8 }, square: { count: 5 } }] },
    [],
  ]);
  const link = () => owner.post('/twins', { ...pair, count }).expect(200);
  await Promise.all([link(), link()]);
  await work();
  expect(await listed(name)).toMatchObject([
    { id: own.id, slug: own.slug, price: 7, stock: expected },
  ]);
  expect((await owner.open(own.id)).form.variants).toMatchObject([{ cost: '3.00' }]);
  expect((await carter.product(name.toLowerCase().replace(' ', '-'))).id).toBe(own.id);
  expect(await carter.cart()).toEqual([{ product: own.variants[0]!.id, quantity: 1 }]);

  square.pay(held.link);
  await held.buyer.order(held.token);
  await desk.refund(sold.number, [2], { restock: true });
  await work();
  await shop.recount();
  await work();
  expect([square.count(theirs.variationId), await shop.stock(own.id)]).toEqual([
    expected + 2,
    expected + 2,
  ]);
});

test('twins are not linked while Square does not count what she does', async () => {
  await owner.create('Zoë’s pin', { stock: '3' });
  await shop.offer({ name: "zoe's Pin" });
  const [pair] = (await owner.read('/twins')).twins;
  expect((await owner.post('/twins', { ...pair, count: 'own' }).expect(409)).body.error).toContain(
    'Turn on stock tracking',
  );
});

test('what went to a sandbox is her own again once the shop goes live', async () => {
  const { id } = await owner.create('Trial', { stock: '5' });
  await send([id]);
  await work();
  await buy(shop, { [id]: 2 });
  await chooseSource({ ...shop.deps, payments: { ...shop.deps.payments, mode: 'production' } });
  expect([(await owner.open(id)).source, await shop.stock(id)]).toEqual(['shop', 5]);
});

test('with no Square, sending explains itself and events work', async () => {
  const alone = await startShop({ background: false });
  onTestFinished(alone.close);
  const editor = await productEditor(alone);
  const { id } = await editor.create('Zine', { stock: '20' });
  expect(
    (await editor.post('/products/send-to-square', { ids: [id] }).expect(409)).body.error,
  ).toContain('not connected');
  const event = (
    await editor
      .post('/events', { name: 'Fair', items: [{ product: id, quantity: 12 }] })
      .expect(201)
  ).body;
  expect(await shopper(alone).stock(id)).toBe(8);
  await editor
    .post(`/events/${event.id}/end`, { items: [{ product: id, quantity: 7 }] })
    .expect(200);
  expect(await shopper(alone).stock(id)).toBe(15);
});
