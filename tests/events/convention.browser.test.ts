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
  toast,
} from '../support/browser.ts';
import { newOwner } from '../support/owner-browser.ts';
import { productEditor } from '../support/product-editor.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';
import { printed } from '../support/steps/orders.ts';
import { amount } from '../support/steps/shopping.ts';

let shop: SquareShop;
beforeAll(async () => {
  shop = await startSquareShop({ background: true });
});
afterAll(() => shop.close());

test('she sends her products to Square, links a twin, and takes them to a convention', async () => {
  const owner = await productEditor(shop);
  const moth = await owner.create('Moth', { stock: '20' });
  await owner.create('Bat', { stock: '6' });
  const bat = await shop.offer({ name: 'Bat', stock: 2 });
  const page = await newOwner(shop, { width: PHONE });
  await page.goto('/admin/products');
  await page.getByLabel(/Select all/).check();
  await button(page, 'Send to Square').click();
  await button(page, 'Link, with my count').click();
  await button(page, 'Link them').click();
  await expect(toast(page, 'Bat is one product now')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Send 1 product').dblclick();
  await expect(page.getByText('1 of 1 sent.')).toBeVisible();
  const { id: variationId } = shop.square.items.at(-1)!.item_data.variations[0]!;
  await expect.poll(() => [variationId, bat.variationId].map(shop.square.count)).toEqual([20, 6]);

  await page.goto('/admin/products/events/new');
  await field(page, 'Name').fill('Goblin Con');
  await field(page, 'Moth').fill('21');
  await field(page, 'Bat').fill('2');
  await button(page, 'Set these aside').click();
  await expect(field(page, 'Moth')).toHaveAccessibleDescription(/from 0 to 20/);
  await field(page, 'Moth').fill('12');
  await page.reload();
  await expect(field(page, 'Moth')).toHaveValue('12');
  await expectAccessible(page);
  await button(page, 'Set these aside').dblclick();
  await link(page, 'Packing list').click();
  await expect(page.getByText('Moth: $5.00')).toBeVisible();
  expect((await printed(page)).sheets).toBe(1);
  await page.goBack();

  shop.square.tillSale(variationId, 5);
  await link(page, 'I am home').click();
  await expect(field(page, 'Moth')).toHaveValue('7');
  await field(page, 'Bat').fill('0');
  await button(page, 'End the event').dblclick();
  await expect(page.getByText(/^Square still counts 2/)).toBeVisible();
  await expect(amount(page, 'The till took')).toHaveText('$25.00');
  await expect(page.getByText('Sold out')).toBeVisible();
  await expectAccessible(page);
  expect(await shop.stock(moth.id)).toBe(15);

  await link(page, 'Events').click();
  await link(page, 'New event').click();
  await button(page, 'Start from Goblin Con').click();
  await expect(field(page, 'Moth')).toHaveValue('12');
  await page.goto('/admin');
  await expect(heading(page, 'Sales')).toBeVisible();
  await expect(page.getByText(/from 1 sale at Square's till/)).toBeVisible();
});
