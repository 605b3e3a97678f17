import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import {
  button,
  expect,
  expectAccessible,
  expectNoDialog,
  field,
  heading,
  link,
  newVisitor,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { cellsOf, sheetXml, workbook } from '../support/imports.ts';
import { buy, type OrderDesk, orderDesk, seedPaidOrders, trackingOf } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { startSmtp } from '../support/smtp.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';
import { printed } from '../support/steps/orders.ts';
import {
  amount,
  openProduct,
  pay,
  pressForNewTab,
  submitAddress,
} from '../support/steps/shopping.ts';

let smtp: Awaited<ReturnType<typeof startSmtp>>;
let shop: SquareShop;
let desk: OrderDesk;
let sticker: string;
let pin: string;
beforeAll(async () => {
  smtp = await startSmtp();
  shop = await startSquareShop({
    env: { ...smtp.env, SQUARE_ENVIRONMENT: 'production' },
    background: true,
  });
  desk = await orderDesk(shop);
  sticker = (await shop.offer({ name: 'Sticker', price: 400 })).id;
  pin = (await shop.offer({ name: 'Pin', price: 900 })).id;
});
// Not deleted, since jobs may still be about them.
beforeEach(() => shop.sql(`update orders set status = 'shipped' where status = 'paid'`));
afterAll(() => shop.close().finally(smtp.close));

async function open(path: string) {
  const page = await newOwner(shop, { width: PHONE });
  await page.addInitScript('window.print = () => (window.wasPrinted = true)');
  await page.goto(path);
  return page;
}

const exportOf = (rows: string[][]) => ({
  name: 'Shipments.xlsx',
  mimeType: 'application/octet-stream',
  buffer: workbook({
    Shipments: sheetXml([
      ['Recipient', 'Tracking Number'],
      ...rows.map(([name, tracking]) => [name!, ` ${tracking}`]),
    ]),
  }),
});

test('120 paid orders are shipped, each with its tracking and one mail, in 15 taps or fewer', async () => {
  const numbers = await seedPaidOrders(shop, 120, 'production');
  const page = await open('/admin');
  let taps = 0;
  const tap = (control: Locator) => control.click().then(() => taps++);

  await tap(link(page, '120 orders to ship'));
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    tap(button(page, 'Label file: Mailer (120)')),
  ]);
  await expect(page.getByLabel('Include the 120 already in a label file')).toBeVisible();
  await tap(link(page, 'Packing slips'));
  await expect(page.getByRole('article')).toHaveCount(120);
  await tap(button(page, 'Print'));
  await expect.poll(() => page.evaluate('window.wasPrinted')).toBe(true);
  await tap(link(page, 'Ship orders'));
  await tap(link(page, 'Upload tracking'));

  // As a real export is: names and no numbers, newest first.
  const labels = cellsOf(await readFile(await download.path(), 'utf8'))
    .slice(1)
    .reverse();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    tap(button(page, 'Choose the file').first()),
  ]);
  await chooser.setFiles(
    exportOf(labels.map((row) => [row[0]!.toUpperCase(), trackingOf(Number(row[8]))])),
  );
  taps++;
  await tap(button(page, 'Ship 120 orders'));
  await expect(heading(page, '120 orders shipped')).toBeVisible({ timeout: 60_000 });

  expect(taps).toBeLessThanOrEqual(15);
  await expect.poll(() => smtp.inbox.length, { timeout: 60_000 }).toBe(120);
  const mailed = numbers.map((_, index) =>
    smtp.to(`fan${index + 1}@example.com`).map(({ text }) => /\d{22}/.exec(text)![0]),
  );
  expect(mailed).toEqual(numbers.map((number) => [trackingOf(number)]));
  expect(await desk.parcels()).toEqual([]);
}, 180_000);

test('she picks between two orders of one name, and ticked letters print and ship together', async () => {
  const [first, second] = [await buy(shop, { [sticker]: 1 }), await buy(shop, { [pin]: 1 })];
  const letters = await seedPaidOrders(shop, 32, 'production');
  await shop.sql('update orders set by_letter = true where number = any($1)', letters);
  const page = await open('/admin/orders/tracking');
  await page.locator('[type=file]').setInputFiles(exportOf([['Robin Rogue', trackingOf(1)]]));
  await page.getByLabel(`Order for ${trackingOf(1)}`).selectOption(String(second.number));
  await expectAccessible(page);
  await button(page, 'Ship 1 order').dblclick();
  await link(page, 'See what is left').click();
  expect((await second.page()).trackingNumber).toBe(trackingOf(1));

  await field(page, 'Package').selectOption('Stamped letter');
  await page.getByLabel('Select all 32 shown').check();
  await page.getByLabel(`Select #${letters[0]}`).uncheck();
  await expectAccessible(page);
  await link(page, 'Address labels').click();
  await expect(page.getByRole('article').getByText('Fan 32')).toBeVisible();
  expect((await printed(page)).sheets).toBe(2);
  await page.goBack();
  await button(page, 'Mark shipped').click();
  await button(page, 'Ship 31').click();
  await expect(toast(page, '31 orders shipped')).toBeVisible();
  expect((await desk.parcels()).map(({ number }) => number)).toEqual([first.number, letters[0]]);
});

test('packing mode shows one order at a time, begins its packing, and keeps her place', async () => {
  const first = await buy(shop, { [sticker]: 2, [pin]: 1 }, {}, { note: 'For Mum' });
  const second = await buy(shop, { [pin]: 3 }, { name: 'Kit' });
  const page = await open('/admin/orders/ship');
  await link(page, 'Packing mode').click();
  await expect(page.getByText('Their note: For Mum')).toBeVisible();
  await page.getByLabel('2 × Sticker').check();
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByLabel('2 × Sticker')).toBeChecked();
  await page.getByLabel('1 × Pin').check();
  await button(page, 'Next').dblclick();
  await page.reload();
  await expect(heading(page, `#${second.number}`)).toBeVisible();
  expect([(await first.page()).canChange, (await second.page()).canChange]).toEqual([false, true]);
  await page.getByLabel('3 × Pin').check();
  await button(page, 'Next').click();
  await expect(heading(page, 'All packed')).toBeVisible();
});

test("an order's page combines, refunds the spare postage, corrects, ships in part, undoes and replaces", async () => {
  await buy(shop, { [pin]: 1 });
  const { number } = await buy(shop, { [sticker]: 2 });
  const page = await open('/admin/orders/ship');
  await link(page, `Open #${number}`).click();
  await button(page, 'Combine them').click();
  await button(page, 'Refund $8.75 of spare postage').click();
  await button(page, 'Refund').click();
  await expect(page.getByText(/spare postage/)).toBeHidden();

  await button(page, 'Correct the address or email').click();
  await field(page, 'ZIP Code').fill('1');
  await button(page, 'Save').click();
  await expect(field(page, 'ZIP Code')).toHaveAccessibleDescription(/ZIP code/);
  await field(page, 'ZIP Code').fill('02139');
  await button(page, 'Save').click();
  await expectNoDialog(page);
  await field(page, 'Your note').fill('Add a doodle');
  await button(page, 'Save the note').click();
  await button(page, 'Resend: Receipt').click();
  await button(page, 'Send').click();
  await expect(page.getByText('You asked to resend to robin@example.com: Receipt')).toBeVisible();

  await button(page, 'Ship part now').click();
  await field(page, 'Sticker').selectOption('1');
  await page.getByLabel('It has no number').check();
  await button(page, 'Ship these').click();
  await expect(page.getByText(/^Shipped on .*: 1.×.Sticker/)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Undo this shipment').click();
  await button(page, 'Undo').click();
  await expect(page.getByText('Shipment undone')).toBeVisible();
  await field(page, 'Tracking number').fill(trackingOf(7));
  await button(page, 'Mark shipped').click();
  await button(page, 'Replace a lost parcel').click();
  await button(page, 'Send a replacement').click();
  await expect(heading(page, `Order #${number + 1}`)).toBeVisible();
  await expect(page.getByText('Cambridge, MA 02139')).toBeVisible();
});

test('a buyer leaves a note, corrects the address, and adds to the order', async () => {
  const page = await newVisitor(shop.url, { width: PHONE });
  await openProduct(page, 'all', 'Pin');
  await button(page, 'Calculate').click();
  await page.getByLabel('Note for the artist').fill('Gift');
  await submitAddress(page);
  await page.goto(`/orders/${await pay(await pressForNewTab(page, 'Purchase'))}`);

  await button(page, 'Correct the address').click();
  for (const [label, value] of Object.entries({
    Street: '2 New St',
    City: 'Eugene',
    State: 'WA',
    'ZIP Code': '97401',
    Email: 'who@example.com',
  })) {
    await field(page, label).fill(value);
  }
  await button(page, 'Change the address').click();
  await button(page, 'Yes, OR').click();
  await expect(field(page, 'Email')).toHaveAccessibleDescription(/not the email/);
  await expectAccessible(page);
  await field(page, 'Email').fill('robin@example.com');
  await button(page, 'Change the address').click();
  await expect(page.getByText('To Eugene, OR')).toBeVisible();
  const orderPage = page.url();

  await button(page, 'Add to my order').click();
  await expect(page.getByText(/Adding to order #\d+, in the same parcel/)).toBeVisible();
  await openProduct(page, 'all', 'Sticker');
  await expect(amount(page, 'Shipping')).toHaveText('$0.75');
  await pay(await pressForNewTab(page, 'Purchase'));
  await page.goto('/shop');
  await expect(link(page, 'See everything')).toBeVisible();
  await expect(page.getByText('Adding to order')).toBeHidden();
  expect(await desk.parcels()).toMatchObject([
    { buyerNote: 'Gift', shipTo: { street: '2 New St' }, lines: { length: 2 } },
  ]);
  await page.goto(orderPage);
  await expect(page.getByText(/^Added as order #\d+: 1.×.Sticker/)).toBeVisible();
});
