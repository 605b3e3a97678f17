import { text } from 'node:stream/consumers';
import type { Locator, Page } from '@playwright/test';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { pollRefunds } from '../../server/features/orders/refunds/sweep.ts';
import {
  button,
  expect,
  expectAccessible,
  expectAccessibleAtBothWidths,
  expectNoDialog,
  heading,
  link,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { buy, type OrderDesk, orderDesk, TRACKING } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';
import { askToRefund, printed } from '../support/steps/orders.ts';
import { amount } from '../support/steps/shopping.ts';

let shop: SquareShop;
let desk: OrderDesk;
let poster: string;
let sticker: string;
beforeAll(async () => {
  shop = await startSquareShop({ env: { SQUARE_ENVIRONMENT: 'production' } });
  desk = await orderDesk(shop);
  const taxes = [shop.square.addTax(10)];
  poster = (await shop.offer({ name: 'Poster', price: 3000, taxes })).id;
  sticker = (await shop.offer({ name: 'Sticker', price: 100, taxes })).id;
});
beforeEach(async () => {
  shop.reset();
  await shop.sql('truncate orders cascade');
});
afterAll(() => shop.close());

const buyUsual = (payer?: Parameters<typeof buy>[2]) =>
  buy(shop, { [poster]: 1, [sticker]: 2 }, payer);
const refundsOf = ({ payment }: { payment: { id: string } }) =>
  shop.square.refunds.filter(({ payment_id }) => payment_id === payment.id);

async function open(path: string, options: Parameters<typeof newOwner>[1] = {}) {
  const page = await newOwner(shop, { width: PHONE, ...options });
  await page.goto(`/admin/orders${path}`);
  return page;
}

async function download(page: Page, control: Locator) {
  const [file] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return text(await file.createReadStream());
}

test('orders are filtered and searched, and a flag is dismissed', async () => {
  const shipped = await buyUsual({ name: '<b>Mo</b> Mage' });
  const moved = await buyUsual({ address: { zip: '97201' } });
  await desk.ship(shipped.number).expect(200);
  const [first, second] = [`#${shipped.number} <b>Mo</b> Mage`, `#${moved.number} Robin Rogue`];
  const page = await open('');
  const rows = link(page, /^#\d+/);
  await expect(rows).toHaveText([second, first]);
  await expectAccessibleAtBothWidths(page);

  await page.getByRole('searchbox').fill('mag');
  await expect(rows).toHaveText([first]);
  await button(page, 'Flagged').click();
  await expect(heading(page, 'Nothing here')).toBeVisible();
  await page.getByRole('searchbox').clear();
  await link(page, second).click();
  await expect(page.getByText(/The quote was for .* 02138/)).toBeVisible();
  await expectAccessibleAtBothWidths(page);

  await button(page, 'Dismiss: Address changed').click();
  await expect(page.getByText('Flag dismissed: Address changed')).toBeVisible();
  await page.goBack();
  await expect(heading(page, 'Nothing here')).toBeVisible();
});

test('a line is refunded after a question, then the rest, and the buyer sees both', async () => {
  const order = await buyUsual();
  const page = await open(`/${order.number}`);
  const question = await askToRefund(page, { Sticker: 2 });
  await expect(question).toContainText('Robin Rogue gets $2.20 back for 2 × Sticker');
  await expectAccessibleAtBothWidths(page);
  await button(question, 'Cancel').click();
  await expectAccessibleAtBothWidths(page);
  expect(refundsOf(order)).toEqual([]);

  await button(page, 'Continue').click();
  await button(question, 'Refund $2.20').click();
  await expect(toast(page, 'Refunded $2.20')).toBeVisible();
  await expect(page.getByText('Quantity: 2 (2 refunded)')).toBeVisible();
  await button(await askToRefund(page, {}, [/^Everything/]), 'Refund $44.00').click();
  await expect(page.getByText('Nothing is left to ship.')).toBeVisible();
  await expect(button(page, 'Make a refund')).toBeHidden();
  await expectNoDialog(page);
  await page.goForward();
  await expect(page.getByRole('dialog')).toContainText('Nothing of this order is left to refund');
  await page.goBack();

  await link(page, 'See what the buyer sees').click();
  await expect(amount(page, 'Refunded')).toHaveText(['$2.20', '$44.00']);
  await expectAccessibleAtBothWidths(page);
});

test('a tracking number is checked, saved and corrected', async () => {
  const order = await buyUsual();
  const page = await open(`/${order.number}`);
  const field = page.getByLabel('Tracking number');
  await button(page, 'Mark shipped').click();
  await expect(field).toHaveAccessibleDescription(/A parcel needs its tracking number/);
  await field.fill('123');
  await button(page, 'Mark shipped').click();
  await expect(field).toHaveAccessibleDescription(/8 to 40/);
  await field.fill('1234 5678');
  await button(page, 'Mark shipped').click();
  await expect(page.getByText('Tracking number: 12345678')).toBeVisible();

  await button(page, 'Correct the tracking number').click();
  await field.fill(TRACKING);
  await button(page, 'Save').click();
  await expect(page.getByText(`Tracking changed to ${TRACKING}`)).toBeVisible();
  await link(page, 'See what the buyer sees').click();
  await expect(heading(page, 'Shipped')).toBeVisible();
  await expect(link(page, TRACKING)).toBeVisible();
  await expectAccessible(page);
});

test('a double tap on Continue does not answer the question that appears under it', async () => {
  const order = await buyUsual();
  const page = await open(`/${order.number}`);
  const question = await askToRefund(page, { Sticker: 1 });
  await button(question, 'Cancel').click();
  await button(page, 'Continue').dblclick({ position: { x: 280, y: 20 } });
  await expect(button(question, 'Refund $1.10')).toBeFocused();
  await expect(button(question, 'Refund $1.10')).toBeEnabled();
  expect(refundsOf(order)).toEqual([]);
});

test('a refund whose answer is lost is made once, though it is pressed again', async () => {
  const order = await buyUsual();
  const page = await open(`/${order.number}`, { expectedErrors: /ERR_FAILED/ });
  await page.route('**/refunds', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const confirm = button(await askToRefund(page, { Sticker: 1 }), 'Refund $1.10');
  await confirm.click();
  await expect(toast(page, /will not be refunded twice/)).toBeVisible();
  await confirm.click();
  await expect(toast(page, 'Refunded $1.10')).toBeVisible();
  expect(refundsOf(order)).toHaveLength(1);
});

test("a refund in Square's dashboard stops an open form, and shows on the order", async () => {
  const order = await buyUsual();
  const page = await open(`/${order.number}`);
  const question = await askToRefund(page, { Sticker: 1 });
  shop.square.refund(order.payment, 110);
  await button(question, 'Refund $1.10').click();
  await expect(toast(page, /another refund since you opened it/)).toBeVisible();
  await expect(page.getByText("Made in Square's dashboard")).toBeVisible();
  await expect(page.getByText('It was for 1 × Sticker.')).toBeVisible();
  expect(refundsOf(order)).toHaveLength(1);

  shop.square.refund(order.payment, order.total - 110);
  await pollRefunds(shop.deps);
  await page.goto('/admin/orders?status=refunded');
  await expect(link(page, `#${order.number} Robin Rogue`)).toBeVisible();
});

test('the pick list and the slips print what is left to send, and nothing else', async () => {
  const [first, second, gone] = [await buyUsual(), await buyUsual(), await buyUsual()];
  await desk.refund(second.number, [1, 1]);
  await desk.ship(gone.number).expect(200);
  const page = await open('');
  await link(page, 'Ship').click();
  await link(page, 'Pick list').click();
  await expect(page.locator('tbody tr')).toHaveText([
    `1Poster#${first.number}`,
    `3Sticker#${first.number} ×2, #${second.number}`,
  ]);
  await expectAccessible(page);
  expect(await printed(page)).toEqual({ sheets: 1, text: expect.stringMatching(/^To pick for 2/) });

  await page.goBack();
  await link(page, 'Packing slips').click();
  await expect(page.locator('tbody')).toHaveText(['1Poster2Sticker', '1Sticker']);
  await expectAccessible(page);
  const slips = await printed(page);
  expect(slips.sheets).toBe(2);
  expect(slips.text).not.toMatch(/\$|Print|All orders|Gallery/);
});

test('labels and taxes download as spreadsheets', async () => {
  await buyUsual({ name: '=1+1' });
  await shop.sql(`update orders set paid_at = '2025-06-15T12:00Z'`);
  const page = await open('');
  await link(page, 'Ship').click();
  expect(await download(page, button(page, 'Label file: Box (1)'))).toMatch(
    /^"'=1\+1",.*,"02138",/m,
  );
  await page.goBack();
  await link(page, 'Money').click();
  await link(page, 'Books').click();

  await page.getByLabel('First day').fill('2025-06-15');
  await page.getByLabel('Last day').fill('2025-06-14');
  await expect(page.getByLabel('Last day')).toHaveAccessibleDescription(/before the first/);
  await page.getByLabel('Last day').fill('2025-06-15');
  await page.getByRole('link', { name: /^Sales tax owed \$3\.20/ }).click();
  await expect(page.getByText('$32.00 of sales and $11.00 of postage')).toBeVisible();
  await expectAccessible(page);
  expect(await download(page, link(page, 'Download tax CSV'))).toContain(
    '"MA","02138","US",32,11,3.2,46.2',
  );
});

test("dates follow the shop's clock, and the list is compact on a phone", async () => {
  const { number } = await buyUsual();
  await shop.sql(
    `update orders set created_at = '2025-09-29T12:00Z', paid_at = '2025-10-01T02:30Z'`,
  );
  const page = await open('', { timezoneId: 'Asia/Tokyo' });
  const standing = page.getByText('To ship · Sep 30, 2025');
  await expect(standing).toBeVisible();
  expect((await standing.boundingBox())!.height).toBeLessThan(30);
  const chipRows = await page
    .getByRole('group', { name: 'Show' })
    .getByRole('button')
    .evaluateAll((chips) => new Set(chips.map((chip) => chip.getBoundingClientRect().top)).size);
  expect(chipRows).toBe(2);

  await page.goto(`/admin/orders/slips?numbers=${number}`);
  await expect(page.getByText('September 30, 2025')).toBeVisible();
  await page.clock.setFixedTime('2026-01-01T02:30Z');
  await page.goto('/admin/orders/exports');
  await expect(page.getByLabel('First day')).toHaveValue('2025-01-01');
  await expect(page.getByLabel('Last day')).toHaveValue('2025-12-31');
});
