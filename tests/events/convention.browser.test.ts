import type { Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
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
import { newOwner } from '../support/owner-browser.ts';
import { productEditor } from '../support/product-editor.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';
import { printed } from '../support/steps/orders.ts';
import { amount } from '../support/steps/shopping.ts';

const POSTER = 'The Cartographer Who Mapped Every Dungeon Twice, Holographic Poster';

let shop: SquareShop;
beforeAll(async () => {
  shop = await startSquareShop({ background: true });
});
afterAll(() => shop.close());

/** The shop gets the next such request, and the browser no answer. */
function loseReply(page: Page, path: string) {
  return page.route(path, (route) => route.fetch().then(() => route.abort()), { times: 1 });
}

test('she sends her products to Square, and takes them to a two-day convention', async () => {
  const owner = await productEditor(shop);
  const moth = await owner.create('Moth', { stock: '40', salePrice: '3' });
  await owner.create('Bat', { stock: '6' });
  const bat = await shop.offer({ name: 'Bat', stock: 2 });
  const page = await newOwner(shop, { width: PHONE, expectedErrors: /ERR_FAILED/ });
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
  await expect.poll(() => [variationId, bat.variationId].map(shop.square.count)).toEqual([40, 6]);

  const poster = await owner.create(POSTER, { stock: '4', price: '30' });
  await page.goto('/admin/products/events/new');
  await field(page, 'Name').fill('Goblin Con');
  await field(page, 'Moth').fill('41');
  await field(page, 'Bat').fill('2');
  await button(page, 'Set these aside').click();
  await expect(field(page, 'Moth')).toHaveAccessibleDescription(/from 0 to 40/);
  await field(page, 'Moth').fill('12');
  await page.reload();
  await expect(field(page, 'Moth')).toHaveValue('12');
  await expectAccessible(page);
  await button(page, 'Set these aside').dblclick();
  await link(page, 'Packing list').click();
  await expect(page.getByText('Moth: $5.00')).toBeVisible();
  expect((await printed(page)).sheets).toBe(1);
  await page.goto('/admin');
  await link(page, 'Goblin Con').click();

  // Saturday night: more moths, the poster that she forgot, and a bat that goes home.
  shop.square.tillSale(variationId, 10);
  await button(page, 'Refresh').click();
  await expect(amount(page, 'The till took')).toHaveText('$50.00');
  await expect(page.getByText(/^The till's figures are from/)).toBeVisible();
  await link(page, 'Take more').click();
  await expect(field(page, 'Moth')).toHaveAccessibleDescription('28 free to take. 2 on the table');
  await field(page, 'Moth').fill('15');
  await field(page, POSTER).fill('3');
  await expectAccessible(page);
  await loseReply(page, '**/events/*/items');
  await button(page, 'Take these too').click();
  await expect(toast(page, /may not have been saved/)).toBeVisible();
  await button(page, 'Take these too').click();
  await link(page, 'Bring some back').click();
  await field(page, 'Bat').fill('1');
  await button(page, 'Put these back').dblclick();
  await expect(amount(page, 'Taken')).toHaveText('31');
  await expectAccessible(page);
  expect([await shop.stock(moth.id), await shop.stock(poster.id)]).toEqual([13, 1]);

  // Sunday night: she types 1 for 12, is warned, and goes ahead all the same.
  shop.square.tillSale(variationId, 5);
  await link(page, 'I am home').click();
  await expect(field(page, 'Moth')).toHaveValue('12');
  await field(page, 'Moth').fill('1');
  await field(page, POSTER).fill('2');
  await button(page, 'Continue').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /^Moth111 fewer than the 12 expected, worth \$55.00. Is that right\?$/,
    /21 fewer than the 3 expected, worth \$30.00.$/,
  ]);
  await expectAccessible(page);
  await button(page, 'End the event').dblclick();
  await expect(page.getByText(/^Square still counts 11/)).toBeVisible();
  await expect(amount(page, 'The till took')).toHaveText('$75.00');
  await expectAccessible(page);
  expect(await shop.stock(moth.id)).toBe(14);

  await link(page, 'Correct what came home').click();
  await field(page, 'Moth').fill('12');
  await button(page, 'Continue').click();
  await button(page, 'Save the correction').click();
  await expect(page.getByText('Took 27, sold 15, 12 came home')).toBeVisible();
  await expect(page.getByText(/^Square still counts/)).toBeHidden();
  expect([await shop.stock(moth.id), await shop.stock(poster.id)]).toEqual([25, 3]);

  await button(page, 'Rename').click();
  await field(page, 'Name').fill('Moth Con');
  await button(page, 'Save').click();
  await expectNoDialog(page);

  // An event made by mistake gives its stock back.
  await link(page, 'Events').click();
  await link(page, 'New event').click();
  await button(page, 'Start from Moth Con').click();
  await expect(field(page, 'Moth')).toHaveValue('25');
  await field(page, 'Name').fill('Oops');
  await button(page, 'Set these aside').click();
  await button(page, 'Delete').click();
  expect(await shop.stock(moth.id)).toBe(0);
  await button(page, 'Delete the event').click();
  await expect(link(page, 'Moth Con')).toBeVisible();
  await expect(link(page, 'Oops')).toBeHidden();
  expect(await shop.stock(moth.id)).toBe(25);

  await page.goto('/admin');
  await expect(heading(page, 'Sales')).toBeVisible();
  await expect(page.getByText(/from 2 sales at Square's till/)).toBeVisible();
});

test('a number that she changes after a lost reply is neither added twice nor dropped', async () => {
  const owner = await productEditor(shop);
  const { id } = await owner.create('Newt', { stock: '40' });
  const page = await newOwner(shop, { width: PHONE, expectedErrors: /ERR_FAILED/ });
  async function sendTwice(path: string, action: string) {
    await loseReply(page, path);
    await button(page, action).click();
    await expect(toast(page, /may not have been saved/)).toBeVisible();
    await expect(field(page, 'Newt')).toBeDisabled();
    await button(page, action).click();
  }
  await page.goto('/admin/products/events/new');
  await field(page, 'Name').fill('Newt Con');
  await field(page, 'Newt').fill('10');
  await sendTwice('**/admin/events', 'Set these aside');
  await link(page, 'Take more').click();
  await field(page, 'Newt').fill('5');
  await sendTwice('**/events/*/items', 'Take these too');
  await expect(amount(page, 'Taken')).toHaveText('15');

  await link(page, 'I am home').click();
  await field(page, 'Newt').fill('1');
  await button(page, 'Continue').click();
  await loseReply(page, '**/events/*/end');
  await button(page, 'End the event').click();
  await expect.poll(() => shop.stock(id)).toBe(26);
  await button(page, 'Go back').click();
  await field(page, 'Newt').fill('15');
  await button(page, 'Continue').click();
  await button(page, 'End the event').click();
  await expect(page.getByRole('dialog')).toContainText('14 more than the 1 that you said');
  await button(page, 'Save the correction').click();
  await expect(page.getByText('Took 15, sold 0, 15 came home')).toBeVisible();
  expect(await shop.stock(id)).toBe(40);
});
