import type { Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import {
  button,
  DESKTOP,
  expect,
  expectAccessible,
  heading,
  link,
  newVisitor,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { OWNER } from '../support/owner.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { answerSecret, logIn, loginWindow, sendCredentials } from '../support/steps/login.ts';
import { breakApi, OUTAGE } from '../support/steps/shopping.ts';

const NAME = 'Dungeon Keeper';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
});
afterAll(() => shop.close());

/** Keeps the browser's calls to one API path waiting. Returns what lets them go. */
async function holdApi(page: Page, path: string) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(`**/api${path}*`, (route) => released.then(() => route.continue()));
  return release;
}

test('the owner signs in and out by keyboard, and is told of each mistake', async () => {
  const page = await newVisitor(shop.url, { width: PHONE });
  await page.goto('/shop');
  await button(page, 'Owner login').press('Enter');
  const window = loginWindow(page);
  await expect(window.getByLabel('What the hell is that smell in the basement?')).toBeFocused();
  await answerSecret(page, ' ');
  await expect(window.getByText('Answer is required')).toBeVisible();

  const release = await holdApi(page, '/auth/check-secret-answer');
  await answerSecret(page, 'cheese');
  await expect(button(window, 'Checking...')).toBeVisible();
  release();
  await expect(window.getByText('Wrong. The door laughs at you.')).toBeVisible();
  await expect(window.getByLabel('Password')).toHaveCount(0);
  await expectAccessible(page);

  await answerSecret(page, OWNER.answer);
  await expect(window.getByLabel('Email')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(toast(page, 'Please fill in all fields')).toBeVisible();
  const releaseLogin = await holdApi(page, '/auth/login');
  await sendCredentials(page, 'not the password');
  await expect(button(window, 'Logging in...')).toBeVisible();
  releaseLogin();
  await expect(toast(page, 'Incorrect login credentials')).toBeVisible();
  await expectAccessible(page);

  await sendCredentials(page);
  await expect(toast(page, 'Login successful')).toBeVisible();
  await expect(link(page, 'Back office')).toBeFocused();
  await expect(button(page, 'Owner login')).toBeHidden();
  await expectAccessible(page);

  await button(page, NAME).press('Enter');
  await expect(toast(page, 'Logout successful')).toBeVisible();
  await expect(button(page, 'Owner login')).toBeFocused();
  await expect(window).toBeHidden();
  expect((await page.request.get('/api/admin/reports')).status()).toBe(401);
});

test('the overlay, Escape and Close each shut the window', async () => {
  const page = await newVisitor(shop.url);
  await page.goto('/shop');
  for (const shut of [
    () => page.mouse.click(5, 400),
    () => page.keyboard.press('Escape'),
    () => button(page, 'Close').click(),
  ]) {
    await button(page, 'Owner login').click();
    await expect(button(loginWindow(page), 'Submit')).toBeVisible();
    await shut();
    await expect(page.locator('dialog')).toHaveCount(0);
    await expect(button(page, 'Owner login')).toBeFocused();
  }
});

test('an outage, a stale answer and too many guesses each have their message', async () => {
  const page = await newVisitor(shop.url, OUTAGE);
  await page.goto('/shop');
  await button(page, 'Owner login').click();
  const mend = await breakApi(page, '/auth/check-secret-answer');
  await answerSecret(page, OWNER.answer);
  await expect(toast(page, 'Uhhhhh...something glitched')).toBeVisible();
  await mend();

  await answerSecret(page, OWNER.answer);
  await expect(button(page, 'Login')).toBeVisible();
  await shop.sql('delete from sessions');
  await sendCredentials(page);
  await expect(toast(page, 'Answer the secret question first')).toBeVisible();

  await answerSecret(page, 'cheese');
  await expect(page.getByText('Wrong. The door laughs at you.')).toBeVisible();
  await shop.sql('update rate_limits set points = 10');
  await answerSecret(page, 'more cheese');
  await expect(toast(page, /^Too many tries\. Try again in \d+ minutes/)).toBeVisible();
  await shop.sql('delete from rate_limits');
});

test("only the owner's browser asks who is signed in, and the answer moves nothing", async () => {
  const page = await newVisitor(shop.url);
  const asked: string[] = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname));
  await page.goto('/shop/stickers');
  await expect(link(page, 'Monday Goblin')).toBeVisible();
  expect(asked).not.toContain('/api/auth/me');

  async function measure() {
    await page.evaluate('document.fonts.ready');
    const boxes = [];
    for (const width of [PHONE, 768, DESKTOP]) {
      await page.setViewportSize({ width, height: 800 });
      const parts = [link(page, 'The Dungeon'), link(page, 'FAQ'), page.getByRole('search')];
      for (const part of [...parts, link(page, 'Cart, 0 items'), page.getByRole('banner')]) {
        boxes.push(await part.boundingBox());
      }
    }
    return boxes;
  }
  const forVisitor = await measure();
  await logIn(page);
  await page.reload();
  await expect(button(page, NAME)).toBeVisible();
  expect(await measure()).toEqual(forVisitor);
});

test('a session that ends elsewhere signs the page out and drops what the owner had read', async () => {
  await shop.api.post('/api/issues/report-issue').send({ issue: 'A secret leak' }).expect(200);
  const page = await newVisitor(shop.url);
  await page.goto('/admin/reports');
  await logIn(page);
  await expect(page.getByText('A secret leak')).toBeVisible();

  await shop.sql('delete from sessions');
  await button(page, /^Mark done/).click();
  await expect(heading(page, 'Staff only')).toBeVisible();

  const release = await holdApi(page, '/admin/reports');
  await logIn(page);
  await expect(page.getByRole('main').getByText('Loading...')).toBeVisible();
  await expect(page.getByText('A secret leak')).toBeHidden();
  release();
  await expect(page.getByText('A secret leak')).toBeVisible();
});
