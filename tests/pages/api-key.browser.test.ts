import { afterAll, beforeAll } from 'vitest';
import { button, expect, link, newVisitor, test, toast } from '../support/browser.ts';
import { image } from '../support/screenshots.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { logIn } from '../support/steps/login.ts';
import { addToCart, getQuote, pay, pressForNewTab } from '../support/steps/shopping.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ env: { PUBLIC_API_KEY: 'speak-friend' } });
});
afterAll(() => shop.close());

test('with a public API key, the whole site works and keeps to its security policy', async () => {
  await shop.api.get('/api/square/getSquareCategories').expect(401);
  const page = await newVisitor(shop.url, { firstVisit: true });
  const faults: string[] = [];
  page.context().on('response', (response) => {
    if (response.status() === 401) faults.push(response.url());
  });
  await page.context().exposeFunction('reportFault', (fault: string) => faults.push(fault));
  await page.context().addInitScript(`
    addEventListener('securitypolicyviolation', (event) => reportFault(event.violatedDirective))`);

  await page.goto('/shop');
  await button(page, "Yes I'm 18+").click();
  await addToCart(page, 'stickers', 'Monday Goblin');
  await link(page, 'Go to cart').click();
  await getQuote(page, 'Checkout');
  const tab = await pressForNewTab(page, 'Checkout');
  await pay(tab);
  await tab.close();

  await link(page, 'Home').click();
  await page.getByRole('textbox', { name: 'Issue' }).fill('The goblin bit me');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'bite.png', mimeType: 'image/png', buffer: await image() });
  await button(page, 'Submit').click();
  await expect(toast(page, 'Thanks for reporting that!')).toBeVisible();

  await page.getByPlaceholder('Come get this cookie').fill('monday');
  await expect(page.getByRole('option', { name: 'Monday Goblin' })).toBeVisible();
  await button(page, 'meltdown').press('Enter');
  await expect(page.getByAltText('A total meltdown')).toBeVisible();
  await logIn(page);
  await page.goto('/admin/reports');
  await expect(page.getByText('The goblin bit me')).toBeVisible();
  expect(faults).toEqual([]);
});
