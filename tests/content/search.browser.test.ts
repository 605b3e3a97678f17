import type { Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import {
  button,
  expect,
  expectAccessible,
  heading,
  link,
  newVisitor,
  PHONE,
  test,
} from '../support/browser.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { addCategory, editCategory, editProduct } from '../support/shop-state.ts';
import { breakApi, OUTAGE } from '../support/steps/shopping.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
  await editProduct(shop, 'clingy-ghost', { name: "Crème <b>Brûlée</b>'s Ghost" });
  await editProduct(shop, 'skeleton-key', { description: 'Opens any burnout.' });
  await editCategory(shop, 'posters', { isOpen: false });
  await addCategory(shop, 'Pins', 25);
});
afterAll(() => shop.close());

const box = (page: Page) => page.getByPlaceholder('Come get this cookie');
const options = (page: Page) => page.getByRole('search').getByRole('option');
const status = (page: Page) => page.getByRole('search').getByRole('status');

test('the keyboard finds and opens a product, and the text never leaves the browser', async () => {
  const page = await newVisitor(shop.url);
  const urls: string[] = [];
  page.on('request', (request) => urls.push(request.url()));
  const indexCalls = () => urls.filter((url) => url.endsWith('/api/search-index')).length;
  await page.goto('/shop');
  await expect(heading(page, 'SHOP')).toBeVisible();
  expect(indexCalls()).toBe(0);
  await box(page).focus();
  await expect.poll(indexCalls).toBe(1);

  await page.keyboard.type('URNOUT');
  await page.keyboard.press('Enter');
  await expect(options(page)).toHaveText([/^Burnout Skull/, /^Skeleton Key/]);
  await page.keyboard.press('ArrowUp');
  await expect(options(page).last()).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('ArrowDown');
  const firstId = await options(page).first().getAttribute('id');
  await expect(box(page)).toHaveAttribute('aria-activedescendant', firstId!);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(box(page)).toHaveAttribute('aria-expanded', 'false');

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Burnout Skull' })).toBeVisible();
  await expect(page).toHaveURL('/shop/stickers/burnout-skull');
  expect(indexCalls()).toBe(1);
  expect(urls.filter((url) => url.includes('URNOUT'))).toEqual([]);
});

test('a phone gets suggestions, matches that forgive accents, plurals and a slip, and an honest nothing', async () => {
  const page = await newVisitor(shop.url, { width: PHONE });
  await page.goto('/shop');
  await button(page, 'Search').tap();
  await expect(options(page)).toHaveCount(3);
  await expect(options(page).filter({ hasText: 'Posters' })).toHaveCount(0);

  await box(page).fill('pins');
  await expect(status(page)).toHaveText('Best 20 of 26. Keep typing.');
  await expectAccessible(page);
  await box(page).fill('(.*xyzzy');
  await expect(status(page)).toContainText('Nothing like that');
  await expectAccessible(page);
  await box(page).fill('hölographic');
  await expect(options(page)).toHaveText([/^Burnout Skull/]);

  for (const typed of ['skulls', 'burnout skoll', 'brunout skul']) {
    await box(page).fill('xyzzy');
    await expect(options(page)).toHaveCount(0);
    await box(page).fill(typed);
    await expect(options(page).first()).toHaveText(/^Burnout Skull/);
  }

  await box(page).fill(' brulee  CREME');
  await expect(options(page)).toHaveText(["Crème <b>Brûlée</b>'s Ghost Product"]);
  await expect(options(page).locator('img')).toHaveAttribute('src', '/demo/ghost-sticker.svg');
  await options(page).tap();
  await expect(page).toHaveURL('/shop/stickers/clingy-ghost');
  await expect(status(page)).toHaveCount(0);
});

test('an outage is not "nothing found", and can be retried', async () => {
  const page = await newVisitor(shop.url, OUTAGE);
  const mend = await breakApi(page, '/search-index');
  await page.goto('/shop');
  await box(page).fill('monday');
  await expect(status(page)).toHaveText('The search goblin fell down the stairs.');
  await expectAccessible(page);
  await mend();
  await button(page, 'Try again').press('Enter');
  await expect(options(page).first()).toContainText('Monday Goblin');
  await expect(box(page)).toBeFocused();
  await link(page, 'FAQ').focus();
  await expect(options(page)).toHaveCount(0);
});
