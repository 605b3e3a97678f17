// What she does most, counted in taps on a small phone.

import type { Locator, Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import { flatPicture } from '../support/artworks.ts';
import { button, expect, expectAccessible, field, heading, link } from '../support/browser.ts';
import { newVisitor, PHONE, test, toast } from '../support/browser.ts';
import { seedPaidOrders } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';

let shop: Shop;
let owner: ProductEditor;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await productEditor(shop);
});
afterAll(() => shop.close());

const tab = (page: Page, name: string) =>
  link(page.getByRole('navigation', { name: 'Back office' }), name);

/** Whatever she taps must be in view without scrolling. Choosing a file is one more tap. */
async function startAtToday() {
  const page = await newOwner(shop, { width: PHONE, viewport: { width: PHONE, height: 640 } });
  await page.goto('/admin');
  await expect(page.getByRole('list', { name: 'Waiting for you' })).toBeVisible();
  let taps = 0;
  async function tap(target: Locator) {
    await expect(target).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await target.click();
    taps++;
  }
  async function choosePicture(opener: Locator, name: string) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), tap(opener)]);
    await chooser.setFiles({ name, mimeType: 'image/png', buffer: await flatPicture() });
    taps++;
  }
  return { page, tap, choosePicture, taps: () => taps };
}

test('she restocks a variant in three taps, in the list', async () => {
  const variants = ['A4', 'A3'].map((name) => ({ name, price: '5', tracked: true, stock: '6' }));
  const { id } = await owner.create('Moth print', {}, { variants });
  const { page, tap, taps } = await startAtToday();
  await tap(tab(page, 'Products'));
  await tap(button(page, 'Restock Moth print: A3 (6)'));
  await page.keyboard.type('20');
  await tap(button(page, 'Add'));
  await expect(button(page, 'Restock Moth print: A3 (26)')).toBeFocused();
  expect((await owner.open(id)).variants).toMatchObject([{ stock: 6 }, { stock: 26 }]);
  expect(taps()).toBe(3);
});

test('she posts a piece in three taps', async () => {
  const { page, tap, choosePicture, taps } = await startAtToday();
  await choosePicture(button(page, 'Post a piece'), 'dusk_moth.png');
  await tap(button(page, 'Post'));
  await expect(toast(page, 'Piece saved')).toBeVisible();
  await shop.api.get('/api/gallery/dusk-moth').expect(200);
  expect(taps()).toBe(3);
});

test('she lists a simple product on one screen, and can delete it again', async () => {
  const { page, tap, choosePicture } = await startAtToday();
  await tap(link(page, 'List a product'));
  await choosePicture(button(page, 'Add pictures'), 'pin.png');
  await expect(page.getByRole('main').locator('img').first()).toBeVisible();
  for (const [label, text] of Object.entries({ Name: 'Bee pin', Price: '9', Stock: '12' })) {
    await tap(field(page, label));
    await page.keyboard.type(text);
  }
  expect(await page.evaluate('scrollY')).toBe(0);
  await tap(button(page, 'Save'));
  await expect(heading(page, 'Bee pin')).toBeVisible();
  expect(await shopper(shop).product('bee-pin')).toMatchObject({
    price: 9,
    stock: 12,
    images: [{}],
  });

  await button(page, 'Delete').click();
  await button(page, 'Delete for good').click();
  await expect(heading(page, 'Products')).toBeVisible();
  await shop.api.get('/api/products/bee-pin').expect(404);
});

test("a variant's picture shows when a buyer chooses it", async () => {
  const { url } = (await owner.upload(await flatPicture())).body;
  const variants = ['Red', 'Blue'].map((name) => ({ name, price: '5' }));
  const { id } = await owner.create('Tote', {}, { variants, pictures: [{ url, alt: 'Cover' }] });
  const page = await newOwner(shop, { width: PHONE });
  await page.goto(`/admin/products/${id}`);
  const blue = page.getByRole('group', { name: 'Variant 2' });
  const buffer = await flatPicture('#00f');
  await field(blue, 'Upload its picture').setInputFiles({
    name: 'b.png',
    mimeType: 'image/png',
    buffer,
  });
  await expect(field(blue, 'Its picture')).not.toHaveValue('');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(toast(page, 'Product saved')).toBeVisible();

  const fan = await newVisitor(shop.url, { width: PHONE });
  await fan.goto('/shop/all/tote');
  for (const [index, place] of [
    [1, '2 of 2'],
    [0, '1 of 2'],
  ] as const) {
    await fan.locator('#first-screen').waitFor({ state: 'detached' });
    await field(fan, 'Option').selectOption({ index });
    await expect(fan.getByRole('group', { name: 'Pictures' })).toContainText(place);
  }
});

test('one search finds an order, a person, a product and a setting in her words', async () => {
  const [number] = await seedPaidOrders(shop, 1, 'demo');
  await owner.api
    .post('/api/admin/fans/import')
    .attach('file', Buffer.from('email\nkit@example.com'), 'f.csv')
    .expect(200);
  await owner.api.put('/api/admin/contact-form').send({ isOn: true }).expect(200);
  await shop.api
    .post('/api/messages')
    .send({ name: 'Wren Alder', email: 'wa@example.com', text: 'Hello' })
    .expect(201);
  const { page, tap } = await startAtToday();
  await tap(link(page, 'Search'));
  await expect(page.getByRole('searchbox')).toBeFocused();
  for (const [typed, found] of [
    [`#${number}`, `#${number} Fan 1`],
    ['fan1@example.com', `#${number} Fan 1`],
    ['kit@', 'kit@example.com'],
    ['alder', 'Wren Alder'],
    ['studio', 'Look'],
    ['slime', 'Unbothered Slime'],
    ['vacation', 'Pause'],
    ['how do I change my colours?', 'Look'],
    ['coupon codes', 'Deals'],
    ['preorder', 'Pre-order runs'],
  ] as const) {
    await page.getByRole('searchbox').fill(typed);
    await expect(page.getByRole('main').getByRole('link').first()).toHaveText(found);
  }
  await expectAccessible(page);
});

test('what she does not use is folded away until she does, and old links still work', async () => {
  const { page } = await startAtToday();
  await tab(page, 'Money').click();
  await expect(link(page, 'Sales tax')).toBeVisible();
  await expect(link(page, 'Deals')).toBeHidden();
  await page.getByText('More to set up').click();
  await expectAccessible(page);
  await link(page, 'Deals').click();
  await expect(tab(page, 'Money')).toHaveAttribute('aria-current');
  await owner.post('/deals', { name: 'Free', kind: 'shipping' }).expect(201);
  await link(page.getByRole('main'), 'Money').click();
  await expect(link(page, 'Deals')).toBeVisible();
  await page.goto('/admin/site');
  await expect(link(page, 'Look')).toBeVisible();
  await expectAccessible(page);
});
