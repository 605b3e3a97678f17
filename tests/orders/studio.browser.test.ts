import type { Locator, Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import {
  button,
  DESKTOP,
  expect,
  expectAccessible,
  field,
  heading,
  link,
  newVisitor,
  PHONE,
  test,
} from '../support/browser.ts';
import { signIn } from '../support/owner.ts';
import { newOwner } from '../support/owner-browser.ts';
import { productEditor } from '../support/product-editor.ts';
import { saveForm } from '../support/settings.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { allOrders } from '../support/shop-state.ts';
import {
  addToCart,
  amount,
  getQuote,
  openProduct,
  pay,
  pressForNewTab,
} from '../support/steps/shopping.ts';

const STICKER = 'Unbothered Slime';
const SAVED = {
  'address-line1': '13 Oubliette Lane',
  'address-level2': 'Portland',
  'address-level1': 'Oregon',
  'postal-code': '97201',
};

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
});
afterAll(() => shop.close());

const choose = async (look: object) => saveForm(await signIn(shop), 'look', look).expect(200);
const panelOf = (page: Page) => page.getByRole('dialog', { name: 'Checkout' });
const payButton = (page: Page) => button(panelOf(page), /^Pay \$/);
const lastOrder = async () => (await allOrders(shop)).at(-1)!;

/** As a browser does it: every field at once, found by its `autocomplete`. */
function autofill(page: Page, parts: Record<string, string> = SAVED) {
  return page.evaluate(`for (const [part, value] of Object.entries(${JSON.stringify(parts)})) {
    const input = document.querySelector('[autocomplete="shipping ' + part + '"]');
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, value);
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }`);
}

async function tapInView(target: Locator) {
  await expect(target).toBeInViewport({ ratio: 1 });
  await target.click();
}

async function payHere(page: Page) {
  await button(page, /^Pay( \$|$)/).click();
  await expect(heading(page, 'Success!')).toBeVisible();
  expect(page.context().pages()).toHaveLength(1);
}

test('the set-up guide shows both layouts, and a tap chooses one', async () => {
  const page = await newOwner(shop, { width: PHONE });
  await page.goto('/admin/guide/name');
  await expect(page.getByRole('radio', { name: /^Classic/ })).toBeChecked();
  await page.getByRole('radio', { name: /^Studio/ }).click();
  await expect.poll(async () => (await shop.api.get('/api/site')).body.layout).toBe('studio');
  await expectAccessible(page);
});

test('a new fan reaches the pay page in three taps, and next month in two', async () => {
  await choose({ layout: 'studio', theme: 'dungeon' });
  const page = await newVisitor(shop.url, {
    width: PHONE,
    viewport: { width: PHONE, height: 640 },
  });
  await page.clock.install();
  const popup = await openProduct(page, 'stickers', STICKER);
  await expectAccessible(page);
  await tapInView(button(popup, 'Buy now'));
  await tapInView(field(page, 'Street'));
  await autofill(page);
  await expect(amount(page, 'Shipping')).toHaveText('$8.50');
  await expectAccessible(page);
  await tapInView(payButton(page));
  await expect(heading(page, 'Demo checkout')).toBeVisible();

  await payHere(page);
  await button(page, 'Remember this address').click();
  await expect(page.getByText('This device remembers 13 Oubliette Lane.')).toBeVisible();
  await page.clock.runFor(10_000);
  await expect(heading(page, 'Success!')).toBeVisible();
  await expectAccessible(page);
  const first = await lastOrder();
  expect(first).toMatchObject({ status: 'paid', total: 1250 });

  // As Safari does after a week.
  await page.evaluate('localStorage.clear()');
  await tapInView(button(await openProduct(page, 'stickers', STICKER), 'Buy now'));
  await tapInView(payButton(page));
  await expect(heading(page, 'Demo checkout')).toBeVisible();
  expect((await lastOrder()).number).toBe(first.number + 1);

  await page.goBack();
  await expect(link(panelOf(page), 'Resume payment')).toBeVisible();
  await button(page, 'Forget it').click();
  await expect(field(page, 'Street')).toHaveValue('');
  await expect(button(panelOf(page), 'Pay')).toBeVisible();
  await page.reload();
  await expect(field(page, 'Street')).toHaveValue('');
});

test('the cart pays only for a total that was shown, in Daylight on a wide screen', async () => {
  await choose({ layout: 'studio', theme: 'daylight' });
  const page = await newVisitor(shop.url, { width: DESKTOP });
  await addToCart(page, 'posters', 'Passive Income');
  await link(page, 'Go to cart').click();
  await button(page, 'Checkout').click();
  await button(panelOf(page), 'Pay').click();
  await expect(page.getByText('Street is required')).toBeVisible();

  await autofill(page, { ...SAVED, 'address-level1': 'ca' });
  await button(page, 'Yes, OR').click();
  await expect(payButton(page)).toHaveText('Pay $38.00');
  await field(page, 'Note for the artist (optional)').fill('Sign it');
  await field(page, 'Street').fill('');
  await expect(payButton(page)).toBeHidden();
  await field(page, 'Street').fill('7 Moat Road');
  await expect(payButton(page)).toBeVisible();
  await expectAccessible(page);

  const before = await lastOrder();
  await payButton(page).dblclick();
  await expect(heading(page, 'Demo checkout')).toBeVisible();
  await payHere(page);
  await expectAccessible(page);
  expect(await lastOrder()).toMatchObject({
    number: before.number + 1,
    origin: 'cart',
    total: 3800,
  });
});

test('the checkout keeps its goods through a reload, and says when they have sold out', async () => {
  await choose({ layout: 'studio', theme: 'dungeon' });
  const page = await newVisitor(shop.url, { width: PHONE });
  const popup = await openProduct(page, 'stickers', 'Burnout Skull');
  await popup.getByLabel('Option').selectOption({ index: 1 });
  await popup.getByLabel('Quantity').selectOption('3');
  await button(popup, 'Buy now').tap();
  await expect(field(page, 'Street')).toBeVisible();
  await page.reload();
  await expect(panelOf(page)).toContainText(/3.×.Burnout Skull.*Holographic/);

  await field(page, 'Street').tap();
  await autofill(page);
  await expect(payButton(page)).toBeVisible();
  const owner = await productEditor(shop);
  const [{ id }] = (await owner.read('/products', { q: 'Burnout' })).products;
  await owner.post('/products/bulk', { ids: [id], stock: '0' }).expect(200);
  await expect(panelOf(page).getByText('This has just sold out.')).toBeVisible();
  await expect(button(panelOf(page), /^Pay/)).toBeHidden();
});

test('Classic sells in Daylight too', async () => {
  await choose({ layout: 'classic', theme: 'daylight' });
  const page = await newVisitor(shop.url, { width: PHONE });
  await openProduct(page, 'stickers', STICKER);
  await getQuote(page);
  await expectAccessible(page);
  const token = await pay(await pressForNewTab(page, 'Purchase'));
  expect(await lastOrder()).toMatchObject({ token, status: 'paid' });
});
