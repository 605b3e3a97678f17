import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import {
  button,
  expect,
  expectAccessible,
  expectNoDialog,
  field,
  heading,
  link,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { buy, type OrderDesk, orderDesk, trackingOf } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';
import { printed } from '../support/steps/orders.ts';

const NEW_ADDRESS = {
  street: '9 Moved Rd',
  city: 'Cambridge',
  state: 'MA',
  zip: '02138',
  country: 'US',
};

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
beforeEach(async () => {
  shop.reset();
  await shop.sql('truncate orders, parcels cascade');
});
afterAll(() => shop.close());

async function open(path: string, options: Parameters<typeof newOwner>[1] = {}) {
  const page = await newOwner(shop, { width: PHONE, ...options });
  await page.goto(`/admin/orders${path}`);
  return page;
}

function mistyped(trackingNumber: string) {
  return trackingNumber.slice(0, -1) + ((Number(trackingNumber.at(-1)) + 1) % 10);
}

test('two phones share their ticks, and each is told when its order moves or stops', async () => {
  const first = await buy(shop, { [keychain]: 2, [pin]: 1 });
  const second = await buy(shop, { [pin]: 3 }, { name: 'Kit' });
  const [one, other] = [await open('/pack'), await open('/pack')];
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await one.route('**/ticks', (route) => released.then(() => route.continue()));
  await one.getByLabel('2 × Keychain').check();
  await one.getByLabel('1 × Pin').check();
  await one.getByLabel('2 × Keychain').uncheck();
  await one.getByLabel('2 × Keychain').check();
  await expect(button(one, 'Next')).toBeVisible();
  release!();
  await expect(other.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await expect(heading(other, `#${first.number}`)).toBeVisible();

  await button(other, 'Next').click();
  await desk.edit(second.number, { shipTo: NEW_ADDRESS }).expect(200);
  await expect(other.getByText('It now goes to Kit, 9 Moved Rd')).toBeVisible();
  await desk.refund(first.number, [2, 1], { postage: true });
  await expect(one.getByText(`Order #${first.number} was refunded`)).toBeVisible();
  await expect(other.getByText('Pull it from the pile')).toBeVisible();
  await expectAccessible(one);

  await other.goto('/admin');
  await link(other, '1 parcel to pull or redo').click();
  await button(other, 'I have done it').click();
  await expect(one.getByText('Pull it from the pile')).toBeHidden();
  await button(one, 'Next').click();
  await expect(heading(one, `#${second.number}`)).toBeVisible();
});

test('a change to a parcel that has just changed is refused once, and keeps what she typed', async () => {
  const { number } = await buy(shop, { [keychain]: 1 });
  const page = await open(`/${number}`);
  await button(page, 'Correct the address or email').click();
  await field(page, 'ZIP Code').fill('10001');
  await desk.edit(number, { shipTo: NEW_ADDRESS }).expect(200);
  await expect(toast(page, `Order #${number} has just changed`)).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByText('ZIP 10001 is in New York')).toBeVisible();
  await button(page, 'Yes, NY').click();
  await expect(page.getByText(/nothing was done.*9 Moved Rd/)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expectNoDialog(page);
  expect((await desk.read(number)).shipTo).toMatchObject({ state: 'NY', zip: '10001' });

  await field(page, 'Tracking number').fill(trackingOf(1));
  await desk.edit(number, { onHold: true }).expect(200);
  await expect(page.getByText('On hold until you release it.')).toBeVisible();
  await desk.edit(number, { onHold: false, shipTo: NEW_ADDRESS }).expect(200);
  await button(page, 'Mark shipped').click();
  await expect(page.getByText(/nothing was done.*9 Moved Rd/)).toBeVisible();
  await button(page, 'Mark shipped').click();
  await expect(link(page, trackingOf(1))).toBeVisible();
});

test('a part ships only what she chooses, a doubtful number is questioned, and a refund asks which units', async () => {
  const { number } = await buy(shop, { [keychain]: 3 });
  const page = await open(`/${number}`);
  await button(page, 'Ship part now').click();
  const part = page.getByRole('dialog');
  await expect(button(part, 'Ship these')).toBeDisabled();
  await field(part, 'Keychain').selectOption('2');
  await button(part, 'Ship these').click();
  await expect(field(part, 'Tracking number')).toHaveAccessibleDescription(/needs its tracking/);
  await field(part, 'Tracking number').fill(mistyped(trackingOf(2)));
  await button(part, 'Ship these').dblclick();
  await expect(part.getByText(/check digit does not fit/)).toBeVisible();
  await expectAccessible(page);
  expect((await desk.read(number)).shipments).toEqual([]);
  await button(part, 'Use it anyway').click();
  await button(page, 'Correct the tracking number').click();
  await field(page, 'Tracking number').first().fill(trackingOf(2));
  await button(page, 'Save').click();
  await expect(link(page, trackingOf(2))).toBeVisible();

  await button(page, 'Make a refund').click();
  await field(page, 'Keychain').selectOption('1');
  await expect(button(page, 'Continue')).toBeDisabled();
  await field(page, 'Which Keychain?').selectOption({ label: '1 that left already' });
  await button(page, 'Continue').click();
  await expect(page.getByRole('dialog').getByText(/Still to send: 1.×.Keychain/)).toBeVisible();
  await button(page, 'Refund $10.00').click();
  await expect(toast(page, 'Refunded $10.00')).toBeVisible();
  expect(await desk.read(number)).toMatchObject({ status: 'paid', lines: [{ left: 1 }] });
});

test('spare postage that Square refuses is shown as refused, and goes through on the next try', async () => {
  await buy(shop, { [pin]: 1 });
  const { number, payment } = await buy(shop, { [keychain]: 1 });
  const paidOut = () => shop.square.refunds.filter(({ payment_id }) => payment_id === payment.id);
  const page = await open(`/${number}`);
  await button(page, 'Combine them').click();
  shop.square.fail('refund', 400, 1);
  await button(page, /of spare postage$/).click();
  await button(page, 'Refund').click();
  await expect(toast(page, /was not refunded: it was refused/)).toBeVisible();
  expect(paidOut()).toEqual([]);
  await button(page, /of spare postage$/).click();
  await button(page, 'Refund').click();
  await expect(toast(page, /^Refunded/)).toBeVisible();
  expect(paidOut()).toHaveLength(1);
});

test('a label file and slips name what they leave out, and a file that was cut off comes again', async () => {
  const kept = await buy(shop, { [pin]: 1 });
  const held = await buy(shop, { [pin]: 1 }, { name: 'Kit' });
  const moved = await buy(shop, { [pin]: 1 }, { name: 'Mo' });
  const page = await open('/ship', { expectedErrors: /ERR_FAILED/ });
  await page.route('**/parcels.csv*', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(page, /^Label file: .* \(3\)$/).click();
  await expect(toast(page, 'The file did not arrive')).toBeVisible();
  await page.route('**/parcels.csv*', async (route) => {
    await desk.edit(held.number, { onHold: true });
    await route.continue();
  });
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button(page, /^Download again: .* \(3\)$/).click(),
  ]);
  expect(await readFile(await file.path(), 'utf8')).toMatch(/"Robin Rogue".*\s+"Mo"/);
  await expect(page.getByText(`Left out of that file: #${held.number} is on hold.`)).toBeVisible();

  await page.goto(`/admin/orders/slips?numbers=${kept.number},${held.number}`);
  await expect(page.getByText(`Left out: #${held.number} is on hold.`)).toBeVisible();
  expect(await printed(page)).toEqual({ sheets: 1, text: expect.not.stringContaining('on hold') });

  await desk.edit(moved.number, { shipTo: NEW_ADDRESS }).expect(200);
  await page.goto('/admin/orders/tracking');
  const rows = [
    'Recipient,Tracking Number',
    `Robin Rogue,${mistyped(trackingOf(3))}`,
    `Mo,${trackingOf(4)}`,
  ];
  await page.locator('[type=file]').setInputFiles({
    name: 'labels.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(rows.join('\n')),
  });
  await expect(page.getByText(/changed after its label file was made.*9 Moved Rd/)).toBeVisible();
  await expect(page.getByText(/check digit does not fit/)).toBeVisible();
  await expect(button(page, /^Ship \d/)).toBeHidden();
  await page.getByLabel(`Ship #${kept.number}`).check();
  await desk.edit(kept.number, { shipTo: NEW_ADDRESS }).expect(200);
  await button(page, 'Ship 1 order').click();
  await expect(page.getByText(/nothing was done.*9 Moved Rd/)).toBeVisible();
  await button(page, `Ship anyway: #${kept.number}`).click();
  await expect(heading(page, '1 order shipped')).toBeVisible();
});
