import type { Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import {
  button,
  expect,
  expectAccessible,
  field,
  heading,
  newVisitor,
  PHONE,
  test,
} from '../support/browser.ts';
import { ZONES } from '../support/labels.ts';
import { orderDesk } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { saveForm } from '../support/settings.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { allOrders } from '../support/shop-state.ts';
import { openProduct } from '../support/steps/shopping.ts';

const STICKER = 'Unbothered Slime';

let shop: Shop;
let desk: Awaited<ReturnType<typeof orderDesk>>;
beforeAll(async () => {
  shop = await startShop();
  desk = await orderDesk(shop);
});
afterAll(() => shop.close());

async function fill(page: Page, typed: Record<string, string>) {
  for (const [label, value] of Object.entries(typed)) await field(page, label).fill(value);
}

test('she makes a zone, and is told what the UK and the EU ask', async () => {
  const page = await newOwner(shop, { width: PHONE });
  await page.goto('/admin/settings/abroad');
  await button(page, 'Add a zone').click();
  await field(page, 'Name').fill('Europe');
  for (const label of ['United Kingdom', 'Germany'])
    await field(page, 'Countries').selectOption({ label });
  await expect(page.getByText(/The UK wants a seller to register/)).toBeVisible();
  await expect(page.getByText(/The EU wants a responsible person/)).toBeVisible();
  await field(page, 'Price ($)').fill('19.50');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect
    .poll(async () => (await desk.owner.get('/api/admin/settings')).body.settings.zones)
    .toMatchObject([{ countries: ['GB', 'DE'], rates: [{ upToOunces: 8, cost: 1950 }] }]);

  await page.goto('/admin/settings/customs');
  await field(page, 'HS code').first().fill('12');
  await button(page, 'Save').click();
  await expect(page.getByText(/An HS code has 6 to 10 digits/)).toBeVisible();
});

test('in Classic, a country is loaded only once it is chosen, and says first what cannot go there', async () => {
  const tiny = { name: 'Tiny', countries: ['NZ'], rates: [{ upToOunces: '0.5', cost: '9' }] };
  await saveForm(desk.owner, 'abroad', { zones: [...ZONES, tiny] }).expect(200);
  const page = await newVisitor(shop.url, { width: PHONE });
  const loaded: string[] = [];
  page.on('request', (request) => loaded.push(request.url()));
  await openProduct(page, 'stickers', STICKER);
  await button(page, 'Calculate').click();
  await expect(field(page, 'ZIP Code')).toBeVisible();
  expect(loaded.filter((url) => /abroad|countries\//.test(url))).toEqual([]);

  await field(page, 'Country').selectOption('NZ');
  await expect(page.getByText(/a parcel to New Zealand can weigh 0.5 oz at most/)).toBeVisible();
  await field(page, 'Country').selectOption('CA');
  await expect(page.getByText(/Postage is \$15.00. You pay in US dollars/)).toBeVisible();
  await fill(page, {
    Name: 'Anne Roy',
    Email: 'anne@example.com',
    Street: '1 King St',
    City: 'Toronto',
    Postcode: '12345',
  });
  await field(page, 'Province').selectOption({ label: 'Ontario' });
  await button(page, 'Calculate Shipping').click();
  await expect(page.getByText('Postcode must look like H3Z 2Y7')).toBeVisible();
  await expectAccessible(page);
  await field(page, 'Postcode').fill('m5h 1a1');
  await button(page, 'Calculate Shipping').click();
  await expect(
    page.getByText(/International shipping to 1 King St, Toronto, Canada/),
  ).toBeVisible();
});

test('in Studio, a fan in Japan pays in her own script, and cannot move the order out of its zone', async () => {
  await saveForm(desk.owner, 'abroad', { zones: ZONES }).expect(200);
  await saveForm(desk.owner, 'look', { layout: 'studio', theme: 'daylight' }).expect(200);
  const page = await newVisitor(shop.url, { width: PHONE });
  await openProduct(page, 'stickers', STICKER);
  await button(page, 'Buy now').click();
  await field(page, 'Country').selectOption('JP');
  await fill(page, {
    Name: '大野 愛子',
    Email: 'aiko@example.com',
    Street: '神南1-2-3',
    'City (optional)': '渋谷区',
    Postcode: '150-0041',
  });
  await field(page, 'Prefecture').selectOption({ label: 'Tokyo 東京都' });
  await button(page, /^Pay \$/).click();
  await expect(page).toHaveURL(/demo-pay/);
  await button(page, /^Pay( \$|$)/).click();
  await expect(heading(page, 'Success!')).toBeVisible();
  const order = await desk.read((await allOrders(shop)).at(-1)!.number);
  expect(order).toMatchObject({
    buyerName: '大野 愛子',
    shipping: 2200,
    shipTo: { state: '東京都', country: 'JP' },
  });

  await page.goto(`/orders/${order.token}`);
  await expect(page.getByText('To 渋谷区, Japan')).toBeVisible();
  await button(page, 'Correct the address').click();
  await field(page, 'Country').selectOption('CA');
  await field(page, 'Province').selectOption({ label: 'Ontario' });
  await fill(page, {
    Street: '1 King St',
    City: 'Toronto',
    Postcode: 'M5H 1A1',
    Email: 'aiko@example.com',
  });
  await button(page, 'Change the address').click();
  await expect(page.getByText(/The postage that you paid does not cover Canada/)).toBeVisible();
});
