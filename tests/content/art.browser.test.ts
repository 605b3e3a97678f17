import { afterAll, beforeAll } from 'vitest';
import { ARTWORK_FORM, hangArtwork } from '../support/artworks.ts';
import {
  button,
  expect,
  expectAccessible,
  expectNoDialog,
  link,
  newVisitor,
  PHONE,
  test,
} from '../support/browser.ts';
import { canvas, productEditor } from '../support/product-editor.ts';
import { saveForm } from '../support/settings.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { openProduct } from '../support/steps/shopping.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ background: false });
  const owner = await productEditor(shop);
  await hangArtwork(owner.api, { title: 'Figure', mature: true });
  const { mediaId } = (await owner.upload(await canvas(400, 8000).png().toBuffer())).body;
  await (await hangArtwork(owner.api)).save({ ...ARTWORK_FORM, title: 'Comic', mediaId });
  await saveForm(owner.api, 'look', { blurMature: true, backdrop: '#102030' }).expect(200);
});
afterAll(() => shop.close());

test('a tall comic shows its top in the grid, on her backdrop, and scrolls at full width', async () => {
  const page = await newVisitor(shop.url, { width: PHONE });
  await page.goto('/gallery');
  const tile = page.getByRole('img', { name: 'Comic' });
  await expect(tile).toHaveCSS('object-position', '0% 0%');
  await expect(tile).toHaveCSS('object-fit', 'cover');
  await link(page, 'Comic').click();
  const whole = page.getByRole('dialog').getByRole('img', { name: 'Comic' });
  await expect(whole).toHaveCSS('background-color', 'rgb(16, 32, 48)');
  expect(await whole.boundingBox()).toMatchObject({ y: 0, width: PHONE, height: PHONE * 20 });
  await page.keyboard.press('End');
  await expect.poll(async () => (await whole.boundingBox())!.y).toBeLessThan(-6000);
  await expectAccessible(page);
});

test('a mature piece is blurred until it is tapped, however it is reached', async () => {
  const page = await newVisitor(shop.url, { width: PHONE });
  await page.goto('/gallery/figure');
  await expect(button(page.getByRole('dialog'), 'Mature. Tap to show')).toBeVisible();
  await page.keyboard.press('Escape');
  await button(page, 'Mature. Tap to show').tap();
  await link(page, 'Figure').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await expect(page.getByText('Mature. Tap to show')).toHaveCount(0);
});

test("a product's picture opens large, and Back closes that alone", async () => {
  const page = await newVisitor(shop.url, { width: PHONE });
  await openProduct(page, 'stickers', 'Unbothered Slime');
  await page.getByRole('group', { name: 'Pictures' }).getByRole('img').tap();
  await button(page, 'Zoom in').click();
  await expectAccessible(page);
  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveAccessibleName('Unbothered Slime');
  await page.goBack();
  await expectNoDialog(page);
});
