import { afterAll, beforeAll, expect, test } from 'vitest';
import { canvas, type ProductEditor, productEditor } from '../support/product-editor.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let demo: Shop;
let shop: SquareShop;
let owner: ProductEditor;
beforeAll(async () => {
  demo = await startShop({ background: false });
  const early = await productEditor(demo);
  const [{ id }] = await demo.sql(`select id from categories where slug = 'posters'`);
  await early.create('My own poster', {}, { categoryIds: [id] });
  shop = await startSquareShop({ env: { DATABASE_URL: demo.deps.databaseUrl } });
  owner = await productEditor(shop);
});
afterAll(() => shop.close().finally(demo.close));

async function offer(name: string) {
  await shop.offer({ name, stock: '4' });
  return owner.open((await owner.read('/products', { q: name })).products[0].id);
}

test("the owner's products and their demo category outlive the demo", async () => {
  expect((await owner.read('/products')).products).toMatchObject([{ name: 'My own poster' }]);
  expect((await owner.read('/categories')).categories).toMatchObject([{ slug: 'posters' }]);
  expect(await shopper(shop).items('posters')).toMatchObject([{ name: 'My own poster' }]);
  shop.square.addCategory('Posters');
  await shop.sync();
  expect(await shopper(shop).items('posters')).toMatchObject([{ name: 'My own poster' }]);
});

test('a new category can have the address of a demo category that is gone', async () => {
  const { id } = (await owner.post('/categories', { name: 'Keychains' }).expect(201)).body;
  const { categories } = await owner.read('/categories');
  expect(categories).toContainEqual(expect.objectContaining({ id, slug: 'keychains' }));
});

test("edits to Square's product survive a sync that writes it again", async () => {
  const opened = await offer('Synced');
  const edits = {
    width: '4',
    packageType: 'tube',
    paymentLink: 'square.link/u/a',
    maxPerPurchase: '9',
  } as const;
  await owner.save(opened, edits, { salePrice: '0.50' }).expect(200);
  await shop.sql(
    `update products set square_digest = null, name = 'Old', height = 9 where id = $1`,
    opened.id,
  );
  await shop.syncEverything();
  expect((await owner.open(opened.id)).form).toMatchObject({
    ...edits,
    name: 'Synced',
    height: '',
    variants: [{ salePrice: '0.50', stock: '4' }],
  });
});

test('what Square owns cannot be changed here', async () => {
  const opened = await offer('Owned');
  expect((await owner.save(opened, { name: 'Mine' }).expect(400)).body.fields.name).toContain(
    'Square',
  );
  await owner.save(opened, {}, { price: '99' }).expect(400);
  await owner.save(opened, {}, { stock: '99' }).expect(400);
  expect(await owner.open(opened.id)).toEqual(opened);
});

test("Square's category keeps the owner's picture and switch, but not a new name", async () => {
  const squareId = shop.square.addCategory('Zines');
  await shop.sync();
  const [{ id }] = await shop.sql('select id from categories where square_id = $1', squareId);
  const { url } = (await owner.upload(await canvas(20, 20).png().toBuffer())).body;
  const change = (body: object) => owner.api.patch(`/api/admin/categories/${id}`).send(body);
  await change({ name: 'Books' }).expect(400);
  await change({ imageUrl: url, isOpen: false }).expect(200);
  await shop.sync();
  expect((await owner.read('/categories')).categories).toContainEqual(
    expect.objectContaining({ name: 'Zines', imageUrl: url, isOpen: false }),
  );
});
