import type { Page } from '@playwright/test';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { button, expect, field, link, PHONE, test, toast } from '../support/browser.ts';
import { buy, type OrderDesk, orderDesk, trackingOf } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';
import { askToRefund } from '../support/steps/orders.ts';

let shop: SquareShop;
let desk: OrderDesk;
let keychain: string;
let pin: string;
beforeAll(async () => {
  shop = await startSquareShop({ env: { SQUARE_ENVIRONMENT: 'production' } });
  desk = await orderDesk(shop);
  keychain = (await shop.offer({ name: 'Keychain', price: 1000 })).id;
  pin = (await shop.offer({ name: 'Pin', price: 900 })).id;
});
beforeEach(() => shop.sql('truncate orders, parcels cascade'));
afterAll(() => shop.close());

async function open(path: string, expectedErrors = /ERR_FAILED/) {
  const page = await newOwner(shop, { width: PHONE, expectedErrors });
  await page.goto(`/admin/orders${path}`);
  return page;
}

function loseReply(page: Page, url: string) {
  return page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });
}

test('a double tap does not dismiss the chargeback that moves under the finger', async () => {
  const { number, payment } = await buy(shop, { [pin]: 1 });
  await desk.pack([number]);
  shop.square.dispute(payment);
  await shop.chore('follow_paid_orders');
  const page = await open(`/${number}`);
  await button(page, 'I have done it').click();
  await expect(button(page, 'I have done it')).toBeHidden();
  const methods: string[] = [];
  page.on('request', (request) => methods.push(request.method()));
  await button(page, 'Dismiss: Chargeback').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.reload();
  expect(methods).not.toContain('DELETE');

  await button(page, 'Dismiss: Chargeback').dblclick();
  await expect(button(page, 'Mark shipped')).toBeVisible();
});

test('a chargeback is recorded only once it is lost, and no money moves', async () => {
  const { number, payment } = await buy(shop, { [pin]: 1 });
  const dispute = shop.square.dispute(payment);
  await shop.chore('follow_paid_orders');
  const page = await open(`/${number}`, /409/);
  const question = await askToRefund(page, {}, [/^Everything/, /I lost its chargeback/]);
  await expect(question).toContainText('No money moves');
  await button(question, /^Record/).click();
  await expect(question).toBeHidden();
  expect((await desk.read(number)).refunds).toEqual([]);

  dispute.state = 'LOST';
  await button(page, 'Continue').click();
  await button(question, /^Record/).click();
  await expect(toast(page, 'Recorded $18.50')).toBeVisible();
  await expect(page.getByText('$18.50 charged back', { exact: true })).toBeVisible();
  expect((await desk.read(number)).refunds).toMatchObject([{ source: 'chargeback' }]);
});

test('a refund that she changes after a lost reply is refused, and not passed off as made', async () => {
  const { number } = await buy(shop, { [keychain]: 3 });
  const page = await open(`/${number}`);
  await loseReply(page, '**/refunds');
  const question = await askToRefund(page, { Keychain: 1 });
  await button(question, 'Refund $10.00').click();
  await expect(toast(page, 'There was no answer')).toBeVisible();
  await button(question, 'Cancel').click();
  await field(page, 'Keychain').selectOption('2');
  await button(page, 'Continue').click();
  const [reply] = await Promise.all([
    page.waitForResponse('**/refunds'),
    button(question, 'Refund $20.00').click(),
  ]);
  const { code, error } = await reply.json();
  expect(code).toBe('REFUNDS_CHANGED');
  await expect(toast(page, error)).toBeVisible();
  expect((await desk.read(number)).refunded).toBe(1000);
});

test('a number that shipped with its reply lost does not come back when it is corrected', async () => {
  const { number } = await buy(shop, { [pin]: 1 });
  const page = await open(`/${number}`);
  await loseReply(page, '**/shipment');
  await field(page, 'Tracking number').fill(trackingOf(1));
  await button(page, 'Mark shipped').click();
  await button(page, 'Correct the tracking number').click();
  await field(page, 'Tracking number').fill(trackingOf(2));
  await button(page, 'Save').click();
  await expect(link(page, trackingOf(2))).toBeVisible();
  await expect(button(page, 'Mark shipped')).toBeHidden();
});

test('an empty desk leads to the orders that a filter or a hold keeps off it', async () => {
  await buy(shop, { [pin]: 1 });
  const { number } = await buy(shop, { [keychain]: 1 }, { name: 'Kit' });
  const page = await open('/ship');
  await field(page, 'Product').selectOption('Pin');
  await button(page, 'Mark shipped').click();
  await button(page, 'Ship 1').click();
  await button(page, 'Show all').click();
  await expect(link(page, `#${number} Kit`)).toBeVisible();

  await desk.edit(number, { onHold: true }).expect(200);
  await link(page, 'See what is held').click();
  await expect(page.getByText('Paid, on hold')).toBeVisible();
});
