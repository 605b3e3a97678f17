import type { Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import {
  button,
  expect,
  expectAccessible,
  heading,
  newVisitor,
  PHONE,
  test,
} from '../support/browser.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { editSettings } from '../support/steps/shell.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
});
afterAll(() => shop.close());

const gate = (page: Page) => page.getByRole('dialog', { name: 'Age check' });

test('the gate blurs a shared link, cannot be dodged, and then opens that link', async () => {
  const page = await newVisitor(shop.url, { width: PHONE, firstVisit: true });
  await page.goto('/shop/stickers/monday-goblin');
  await expect(page.locator('dialog[aria-label="Monday Goblin"]')).toBeAttached();
  await expect(gate(page)).toContainText('18 or older');
  expect(
    await page.evaluate(
      `getComputedStyle(document.querySelector(':modal'), '::backdrop').backdropFilter`,
    ),
  ).toMatch(/^blur/);
  await expectAccessible(page);

  for (let tries = 0; tries < 3; tries++) await page.keyboard.press('Escape');
  await page.mouse.click(5, 5);
  // As in a browser that does not know the attribute.
  await gate(page).evaluate((dialog) => dialog.removeAttribute('closedby'));
  await page.keyboard.press('Escape');
  await expect(gate(page)).toBeVisible();

  const behind = await page.locator('main').boundingBox();
  await button(page, "Yes I'm 18+").press('Enter');
  await expect(page.getByRole('dialog', { name: 'Monday Goblin' })).toBeVisible();
  expect(await page.locator('main').boundingBox()).toEqual(behind);
  expect(await page.evaluate(() => sessionStorage.getItem('hasVisited'))).toBe('true');
  await page.reload();
  await expect(page.getByRole('dialog', { name: 'Monday Goblin' })).toBeVisible();
});

test('with storage blocked, the gate still asks only once', async () => {
  const page = await newVisitor(shop.url, { firstVisit: true });
  await page.addInitScript(`Object.defineProperty(window, 'sessionStorage', {
    get() { throw new DOMException('', 'SecurityError'); },
  })`);
  await page.goto('/shop');
  await button(page, "Yes I'm 18+").click();
  await expect(gate(page)).toBeHidden();
  await page.reload();
  await expect(heading(page, 'SHOP')).toBeVisible();
  await expect(gate(page)).toBeHidden();
});

test('the owner chooses where the young are sent, and whether there is a gate', async () => {
  await editSettings(shop, { ageGateExit: `${shop.url}/pizza` });
  const page = await newVisitor(shop.url, { firstVisit: true });
  await page.route('**/pizza', (route) => route.fulfill({ contentType: 'text/html', body: 'Yum' }));
  await page.goto('/shop');
  await button(page, 'I am under 18').click();
  await expect(page).toHaveURL('/pizza');
  await page.goBack();
  await expect(gate(page)).toBeVisible();

  await editSettings(shop, { ageGate: false });
  await page.reload();
  await expect(heading(page, 'SHOP')).toBeVisible();
  await expect(gate(page)).toBeHidden();
});
