// A draft that moves stock or money comes back, but never acts on figures that have changed since.

import type { Page } from '@playwright/test';
import { afterAll } from 'vitest';
import { button, expect, expectNoDialog, field, PHONE, test, toast } from '../support/browser.ts';
import { commissionDesk } from '../support/commissions.ts';
import { buy, orderDesk, TRACKING } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { productEditor } from '../support/product-editor.ts';
import { startSquareShop } from '../support/square-shop.ts';

const shop = await startSquareShop();
afterAll(() => shop.close());
const [owner, desk] = [await productEditor(shop), await orderDesk(shop)];

async function open(path: string) {
  const page = await newOwner(shop, { width: PHONE, expectedErrors: /ERR_FAILED/ });
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto(`/admin/${path}`);
  return page;
}

/** The shop gets the request that `action` makes, and the browser no answer. */
async function loseReply(page: Page, path: string, action: string | RegExp) {
  await page.route(path, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const failure = page.waitForEvent('requestfailed', (request) => request.method() === 'POST');
  await button(page, action).click();
  await failure;
}

test('a recount, a tracking number and a refund', async () => {
  const { id } = await owner.create('Moth', { stock: '20' });
  const { number } = await buy(shop, { [id]: 3 });
  const page = await open('products?q=Moth');
  await button(page, /^17 for sale/).click();
  await field(page, 'How many are on the shelf?').fill('15');
  await desk.ship((await buy(shop, { [id]: 2 })).number, '9400111899223197428480').expect(200);
  // Having been told of the change before a reload does not count.
  for (let visit = 0; visit < 2; visit++) {
    await page.reload();
    await expect(field(page, 'How many are on the shelf?')).toHaveValue('15');
    await button(page, 'Recount').click();
    await expect(page.getByText('now expects 18 on the shelf')).toBeVisible();
  }
  await button(page, 'Recount').click();
  await expect(button(page, /^12 for sale/)).toBeVisible();
  await expectNoDialog(page);

  await page.goto(`/admin/orders/${number}`);
  await field(page, 'Tracking number').fill(TRACKING);
  await button(page, 'Make a refund').click();
  await field(page, 'Moth').selectOption('1');
  await page.reload();
  await expect(field(page, 'Moth')).toHaveValue('1');
  await button(page, 'Continue').click();
  await loseReply(page, '**/refunds', /^Refund \$/);
  await page.reload();
  await expect(toast(page, /has changed since you began/)).toBeVisible();
  await expect(field(page, 'Moth')).toHaveValue('0');
  await button(page, 'Close').click();

  await expect(field(page, 'Tracking number')).toHaveValue(TRACKING);
  const refusal = page.waitForResponse((response) => response.status() === 409);
  await button(page, 'Mark shipped').click();
  expect((await (await refusal).json()).code).toBe('PARCEL_CHANGED');
});

test("a commission's refund", async () => {
  const commissions = await commissionDesk(shop);
  const commission = await commissions.request(await commissions.offer());
  await commission.quote(8000, 4000).expect(200);
  await commission.pay();
  const path = `commissions/${commission.number}/refund`;
  const page = await open(path);
  await field(page, 'Refund ($)').fill('10');
  await commission.refund(1000);
  await page.reload();
  await expect(page.getByText('Of $30.00')).toBeVisible();
  await expect(field(page, 'Refund ($)')).toHaveValue('');

  await field(page, 'Refund ($)').fill('5');
  await loseReply(page, '**/refunds', 'Refund');
  await expect(toast(page, /may not have been sent/)).toBeVisible();
  await button(page, 'Refund').click();
  await expect(page).not.toHaveURL(/refund$/);
  expect((await commission.open()).refundable).toBe(2500);
});

test("an event's counts", async () => {
  const { id: product } = await owner.create('Newt', { stock: '40' });
  const items = (quantity: number) => ({ items: [{ product, quantity }] });
  const { id } = (await owner.post('/events', { name: 'Con', ...items(10) }).expect(201)).body;
  const page = await open(`products/events/${id}/more`);
  await field(page, 'Newt').fill('5');
  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await button(page, 'Take these too').click();
  await expect(page.getByText('Staff only')).toBeVisible();
  await page.context().addCookies(cookies);
  await page.reload();
  await expect(field(page, 'Newt')).toHaveValue('5');
  await loseReply(page, '**/events/*/items', 'Take these too');
  await page.reload();
  await expect(field(page, 'Newt')).toHaveAccessibleDescription(/15 on the table/);
  await expect(field(page, 'Newt')).toHaveValue('');

  await owner.post(`/events/${id}/end`, items(9)).expect(200);
  await page.goto(`/admin/products/events/${id}/correct`);
  await field(page, 'Newt').fill('7');
  await owner.api.put(`/api/admin/events/${id}/came-home`).send(items(8)).expect(200);
  await button(page, 'Continue').click();
  await expect(page.getByRole('region', { name: 'Changed elsewhere' })).toContainText('8');
});
