import { afterAll, beforeAll, expect, test } from 'vitest';
import { hangArtwork } from '../support/artworks.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { type Shop, startShop } from '../support/shop.ts';

let shop: Shop;
let owner: ProductEditor;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await productEditor(shop);
});
afterAll(() => shop.close());

const leadsTo = async (path: string) =>
  (await shop.api.get(path).redirects(0).expect(302)).headers.location;
const change = (id: string, body: object) =>
  owner.api.patch(`/api/admin/categories/${id}`).send(body).expect(200);

test("a category's links outlive each renaming, and its archiving", async () => {
  const { id } = (await owner.post('/categories', { name: 'Zines' })).body;
  await owner.create('Issue One', {}, { categoryIds: [id] });
  await change(id, { name: 'Comics' });
  await change(id, { name: 'Books' });
  expect(await leadsTo('/shop/zines?from=card')).toBe('/shop/books?from=card');
  expect(await leadsTo('/shop/comics/issue-one')).toBe('/shop/books/issue-one');
  await change(id, { name: 'Zines' });
  await shop.api.get('/shop/zines').expect(200);

  await change(id, { archived: true });
  expect(await leadsTo('/shop/zines')).toBe('/shop/all');
  expect(await leadsTo('/shop/zines/issue-one')).toBe('/shop/all/issue-one');
});

test('so do those of a product and a piece that were hidden and renamed', async () => {
  const { id } = await owner.create('Old Name');
  for (const step of [{ status: 'draft' }, { name: 'New Name' }, { status: 'live' }] as const) {
    await owner.save(await owner.open(id), step).expect(200);
  }
  expect(await leadsTo('/shop/all/old-name')).toBe('/shop/all/new-name');
  expect((await shop.api.get('/api/products/old-name')).body.id).toBe(id);

  const piece = await hangArtwork(owner.api, { title: 'Sketch' });
  await piece.save({ status: 'draft' });
  await piece.save({ status: 'draft', title: 'Painting' });
  await shop.api.get('/gallery/sketch').expect(404);
  await piece.save({ title: 'Painting' });
  expect(await leadsTo('/gallery/sketch')).toBe('/gallery/painting');
});

test('archiving a category that is not open yet keeps its products hidden, and the list says so', async () => {
  const { id } = (await owner.post('/categories', { name: 'Secret', isOpen: false })).body;
  const product = await owner.create('Surprise', {}, { categoryIds: [id] });
  await change(id, { archived: true });
  await shop.api.get('/api/products/surprise').expect(404);
  expect(await owner.open(product.id)).toMatchObject({
    path: null,
    hiddenReason: 'Its category is not open yet',
  });
});
