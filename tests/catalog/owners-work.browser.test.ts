import { afterAll, beforeAll } from 'vitest';
import { flatPicture, hangArtwork } from '../support/artworks.ts';
import {
  button,
  expect,
  expectAccessible,
  field,
  heading,
  link,
  PHONE,
  test,
  toast,
  unfold,
} from '../support/browser.ts';
import { newOwner } from '../support/owner-browser.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { logIn } from '../support/steps/login.ts';

let shop: Shop;
let owner: ProductEditor;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await productEditor(shop);
});
afterAll(() => shop.close());

async function openOffice(path: string, expectedErrors?: RegExp) {
  const page = await newOwner(shop, { width: PHONE, expectedErrors });
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto(path);
  return page;
}

test('what she typed survives Back, a reload and signing out, until she discards it', async () => {
  const { id } = await owner.create('Draft keeper');
  const page = await openOffice('/admin/products');
  await link(page, 'Draft keeper').click();
  await unfold(page);
  await field(page, 'Description').fill('Half a thought');
  await page.goBack();
  await link(page, 'Draft keeper').click();
  await expect(field(page, 'Description')).toHaveValue('Half a thought');
  await page.reload();
  await page.getByTitle('Log out').click();
  // On a phone its toast lies over the heart.
  await page.getByRole('alert').getByLabel('close').click();
  await logIn(page);
  await expect(field(page, 'Description')).toHaveValue('Half a thought');

  await button(page, 'Discard it').click();
  await page.reload();
  await expect(field(page, 'Description')).toHaveValue('');
  expect((await owner.open(id)).form.description).toBe('');
});

test("About's first edit starts blank, and survives a link", async () => {
  const page = await openOffice('/about');
  await button(page, 'Edit Text').click();
  await expect(field(page, 'About text')).toHaveValue('');
  await field(page, 'About text').fill('I draw');
  await link(page, 'Gallery').click();
  await link(page, 'About').click();
  await expect(field(page, 'About text')).toHaveValue('I draw');
});

test("an artwork's editor that was left open saves only what she changed in it", async () => {
  const piece = await hangArtwork(owner.api);
  const page = await openOffice(`/admin/gallery/${piece.id}`);
  await field(page, 'Tags').fill('moths');
  await piece.save({ status: 'draft', description: 'Written elsewhere' });
  await button(page, 'Save').click();
  await expect(toast(page, 'Piece saved')).toBeVisible();
  const { artwork } = await owner.read(`/gallery/${piece.id}`);
  expect(artwork).toMatchObject({
    status: 'draft',
    description: 'Written elsewhere',
    tags: ['moths'],
  });
});

test('a file that fails after she has left the page is reported', async () => {
  const page = await openOffice('/admin/gallery');
  let release = () => {};
  const left = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/media/pictures', (route) => left.then(() => route.continue()));
  await field(page, 'Upload art').setInputFiles([
    { name: 'broken.png', mimeType: 'image/png', buffer: Buffer.from('junk') },
    { name: 'whole.png', mimeType: 'image/png', buffer: await flatPicture() },
  ]);
  await link(page, 'Orders').click();
  await expect(heading(page, 'Orders')).toBeVisible();
  release();
  await expect(page.getByRole('main')).toContainText('broken.png: This file is not a picture');
  await expect.poll(async () => (await owner.read('/gallery')).artworks[0].title).toBe('whole');
});

test('a bulk change shows what it will do, and names the row that it could not change', async () => {
  const { id } = await owner.create('Bulk one');
  await owner.create('Bulk two', { price: '9', salePrice: '8' });
  const page = await openOffice('/admin/products?q=Bulk');
  await page.getByLabel('Select all 2 shown').check();
  await button(page, 'Change').click();
  await field(page, 'Price').fill('7');
  await button(page, 'Preview').click();
  await expect(page.getByRole('dialog')).toContainText('Price from $5.00 to $7.00');
  await expectAccessible(page);
  expect((await owner.open(id)).variants[0]!.price).toBe(500);
  await button(page, 'Change 1').click();
  await expect(page.getByText('Bulk two was not changed.')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('$8.00 on sale, was $9.00');
  expect((await owner.open(id)).variants[0]!.price).toBe(700);
});

test('a row moves in one drag, or by keyboard', async () => {
  const page = await openOffice('/admin/products/categories');
  const order = async () =>
    (await owner.read('/categories')).categories.map(({ name }: { name: string }) => name);
  await button(page, 'Drag Posters').dragTo(button(page, 'Drag Keychains'), { steps: 8 });
  await expect.poll(order).toEqual(['Posters', 'Keychains', 'Stickers']);

  await page.reload();
  await button(page, 'Drag Keychains').press('Space');
  await expect(page.getByText('At place 2 of 3')).toBeAttached();
  // dnd-kit listens for the arrows only after a timer, which a key would overtake.
  await page.evaluate(() => new Promise((done) => setTimeout(done)));
  await page.keyboard.press('ArrowDown');
  await expect(page.getByText('At place 3 of 3')).toBeAttached();
  await page.keyboard.press('Space');
  await expect.poll(order).toEqual(['Posters', 'Stickers', 'Keychains']);
  await expectAccessible(page);
});
