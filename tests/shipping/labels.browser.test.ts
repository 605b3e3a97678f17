import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import {
  button,
  expect,
  expectAccessible,
  field,
  heading,
  link,
  PHONE,
  test,
} from '../support/browser.ts';
import { type FakeShippo, SHIPPO_TOKENS, startFakeShippo } from '../support/fake-shippo.ts';
import { readSheet, SENDER } from '../support/labels.ts';
import { type OrderDesk, orderDesk, seedPaidOrders } from '../support/orders.ts';
import { OWNER } from '../support/owner.ts';
import { newOwner } from '../support/owner-browser.ts';
import { ADDRESS } from '../support/shopper.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let shippo: FakeShippo;
let shop: SquareShop;
let desk: OrderDesk;
beforeAll(async () => {
  shippo = await startFakeShippo();
  shop = await startSquareShop({
    env: { SHIPPO_BASE_URL: shippo.url, SQUARE_ENVIRONMENT: 'production' },
    background: true,
  });
  desk = await orderDesk(shop);
  await shop.offer({ name: 'Sticker', price: 400 });
});
afterAll(() => shop.close().finally(shippo.close));

async function open(path: string): Promise<Page> {
  const page = await newOwner(shop, { width: PHONE });
  await page.goto(path);
  return page;
}

test('she connects Shippo from a phone, sees why one parcel is refused, and buys again for one that moved', async () => {
  const [moved, bad] = (await seedPaidOrders(shop, 3, 'production')) as [number, number];
  await desk.edit(bad, { shipTo: { ...ADDRESS, street: '1 Nowhere St' } }).expect(200);
  const page = await open('/admin/connections/shippo');
  await field(page, 'Token').fill(SHIPPO_TOKENS.live);
  await page.getByLabel(/password/i).fill(OWNER.password);
  await button(page, 'Connect').click();
  await expect(page.getByText('Real labels')).toBeVisible();

  await page.goto('/admin/orders/ship');
  await link(page, 'Buy labels').click();
  const typed = {
    Street: SENDER.street,
    City: SENDER.city,
    State: SENDER.state,
    'ZIP Code': SENDER.zip,
    Phone: SENDER.phone,
    Email: SENDER.email,
  };
  for (const [label, value] of Object.entries(typed)) await field(page, label).fill(value);
  await button(page, 'Save').click();
  await field(page, `Service for #${moved}`).selectOption('USPS Priority Mail');
  await expectAccessible(page);
  await button(page, 'Buy 3 labels for $19.60').dblclick();
  await expect(
    page.getByText(/Its last label was not bought. Recipient address invalid/),
  ).toBeVisible();
  await expect(link(page, 'Print 2 labels')).toBeVisible();
  await expect(button(page, /^Label file/)).toBeVisible();
  await expectAccessible(page);

  await desk.edit(moved, { shipTo: ADDRESS }).expect(200);
  await page.goto(`/admin/orders/${moved}`);
  await expect(page.getByText(/The parcel has changed since this label was bought/)).toBeVisible();
  await button(page, 'Void and buy again').click();
  await button(page, 'Void it').click();
  await button(page, 'Buy 1 label for $5.20').click();
  await expect(link(page, 'Print 1 label')).toBeVisible();
  await page.goto(`/admin/orders/${moved}`);
  await button(page, 'Ship with this label').click();
  await expect(page.getByText(/^Shipped on/)).toBeVisible();
  expect(shippo.transactions.map(({ status }) => status).sort()).toEqual([
    'ERROR',
    'REFUNDPENDING',
    'SUCCESS',
    'SUCCESS',
  ]);
});

test('120 waiting parcels are labelled, printed and shipped in 6 taps', async () => {
  await shop.sql(`update orders set status = 'shipped' where status = 'paid'`);
  await desk.owner
    .put('/api/admin/connections/shippo')
    .send({ token: SHIPPO_TOKENS.live, currentPassword: OWNER.password })
    .expect(200);
  await desk.owner.put('/api/admin/settings/sender').send({ sender: SENDER }).expect(200);
  shippo.reset();
  const numbers = await seedPaidOrders(shop, 120, 'production');
  const page = await open('/admin');
  let taps = 0;
  async function tap(target: Locator) {
    taps++;
    await target.tap({ timeout: 60_000 });
  }

  await tap(page.getByRole('link', { name: /120\s*orders to ship/ }));
  await tap(link(page, 'Buy labels'));
  await tap(button(page, 'Buy 120 labels for $624.00'));
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 60_000 }),
    tap(link(page, 'Print 120 labels')),
  ]);
  await tap(button(page, 'Mark shipped'));
  await tap(button(page, 'Ship 120'));
  await expect(heading(page, 'All shipped')).toBeVisible({ timeout: 60_000 });
  expect(taps).toBe(6);

  const shipped = await shop.sql(
    `select tracking_number from parcels join parcel_lines on parcel_id = parcels.id
     join orders on orders.id = order_id where number = any($1) order by number`,
    numbers,
  );
  const printed = (await readSheet(await readFile(await download.path()))).flatMap(
    (sheet) => sheet.numbers,
  );
  expect(printed).toEqual(shipped.map((row) => row.tracking_number));
  expect([new Set(printed).size, shippo.transactions.length]).toEqual([120, 120]);
}, 180_000);
