import { afterAll, beforeAll } from 'vitest';
import { pollRefunds } from '../../server/features/orders/refunds/sweep.ts';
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
import { inDays, openRun } from '../support/launches.ts';
import { buy, orderDesk } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { productEditor } from '../support/product-editor.ts';
import { startSmtp } from '../support/smtp.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

const NAME = 'The Cartographer Who Mapped Every Dungeon Twice, Enamel Pin';

let smtp: Awaited<ReturnType<typeof startSmtp>>;
let shop: SquareShop;
beforeAll(async () => {
  smtp = await startSmtp();
  shop = await startSquareShop({ env: smtp.env, background: true });
});
afterAll(() => shop.close().finally(smtp.close));

test("a run arrives in two boxes, around a refund made in Square's dashboard", async () => {
  const [owner, desk] = [await productEditor(shop), await orderDesk(shop)];
  const pin = await owner.create(NAME, { price: '15', stock: '0' });
  const run = await openRun(owner, pin.id, { cap: 10 });
  const first = await buy(shop, { [pin.id]: 2 });
  const second = await buy(shop, { [pin.id]: 3 }, { email: 'second@example.com' });

  const page = await newOwner(shop, { width: PHONE, expectedErrors: /ERR_FAILED/ });
  await page.goto('/admin/products');
  await expect(page.getByText('5 pre-ordered')).toBeVisible();
  await button(page, /^Pre-orders open/).click();
  await link(page, 'Open its pre-order run').click();

  await button(page, 'Change the terms').click();
  await field(page, 'Ships by').fill(inDays(40));
  await expectAccessible(page);
  await button(page, 'Continue').click();
  const question = page.getByRole('dialog', { name: 'Change the run?' });
  await expect(question.getByRole('status')).toContainText(/delay/i);
  await expect(button(question, 'Change it')).toBeDisabled();
  await expectAccessible(page);
  await button(question, 'Go back').click();
  await field(page, 'Ships by').fill(inDays(30));
  await field(page, 'Cap').fill('20');
  await button(page, 'Continue').click();
  await button(question, 'Change it').click();
  await expect(page.getByText('Cap 20')).toBeVisible();

  await button(page, 'Record a delivery').click();
  await expect(field(page, 'The rest ships by')).toBeHidden();
  await field(page, 'How many').fill('2');
  await expect(field(page, 'The rest ships by')).toHaveValue(inDays(30));
  await expectAccessible(page);
  await button(page, 'Continue').click();
  await expect(page.getByRole('dialog').last().getByRole('listitem').first()).toBeVisible();
  await expectAccessible(page);
  await page.route('**/deliveries', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(page, 'They are here').click();
  await expect(toast(page, 'A delivery of 2 is recorded')).toBeVisible();
  await expect(page.getByText('3 still to come')).toBeVisible();
  await expectAccessible(page);
  expect([await desk.isToShip(first.number), await desk.isToShip(second.number)]).toEqual([
    true,
    false,
  ]);

  shop.square.refund(second.payment, 1500);
  await pollRefunds(shop.deps);
  await link(page, `#${second.number}`).click();
  await expect(heading(page, 'What was the $15.00 for?')).toBeVisible();
  await expect(field(page, NAME)).toHaveValue('1');
  await expect(field(page, 'Put the refunded items back in stock')).not.toBeChecked();
  await expectAccessible(page);
  await button(page, 'That is what it was for').dblclick();
  await expect(page.getByText(`Made in Square's dashboard, for 1 × ${NAME}`)).toBeVisible();

  await page.goBack();
  await expect(page.getByText('2 still to come')).toBeVisible();
  await button(page, 'Record a delivery').click();
  await field(page, 'How many').fill('6');
  await button(page, 'Continue').click();
  await button(page, 'They are here').dblclick();
  await expect(page.getByText('Arrived', { exact: true })).toBeVisible();
  await expectNoDialog(page);
  await expectAccessible(page);
  expect((await run.read()).deliveries).toHaveLength(2);
  expect([await desk.isToShip(second.number), await shop.stock(pin.id)]).toEqual([true, 4]);
  expect(shop.square.refunds).toHaveLength(1);
});

test('a delivery with many spares needs a second look, and a recount mends a wrong one', async () => {
  const owner = await productEditor(shop);
  const { id } = await owner.create('Charm', { stock: '0' });
  const run = await openRun(owner, id);
  await buy(shop, { [id]: 3 });
  const page = await newOwner(shop, { width: PHONE });
  await page.goto(`/admin/runs/${run.id}`);
  await button(page, 'Record a delivery').click();
  await field(page, 'How many').fill('100');
  await button(page, 'Continue').click();
  await expect(page.getByText('It puts 97 spares in stock.')).toBeVisible();
  await expect(button(page, 'They are here')).toBeDisabled();
  await field(page, 'I counted 100, though buyers wait for 3').check();
  await button(page, 'They are here').click();

  await button(page, /^Recount the shelf/).click();
  await field(page, 'How many are on the shelf?').fill('10');
  await button(page, 'Recount').click();
  await expect(toast(page, '10 on the shelf, 7 for sale')).toBeVisible();
});

test('a buyer who is owed a refund is not invited to add to the order', async () => {
  const owner = await productEditor(shop);
  const { id } = await owner.create('Patch', { price: '15', stock: '0' });
  const run = await openRun(owner, id);
  const order = await buy(shop, { [id]: 2 });
  shop.square.refund(order.payment, 1500);
  await pollRefunds(shop.deps);
  await run.step('cancel').expect(200);
  const page = await newVisitor(shop.url, { width: PHONE });
  await page.goto(`/orders/${order.token}`);
  await expect(page.getByText(/you are owed its refund/)).toBeVisible();
  await expect(button(page, 'Correct the address')).toBeVisible();
  await expect(button(page, 'Add to my order')).toBeHidden();
});

test('an item that was refunded in the dashboard goes back on sale only if she says so', async () => {
  const { id } = await (await productEditor(shop)).create('Torn', { price: '7', stock: '2' });
  const order = await buy(shop, { [id]: 2 });
  shop.square.refund(order.payment, 700);
  await pollRefunds(shop.deps);
  const page = await newOwner(shop, { width: PHONE });
  await page.goto(`/admin/orders/${order.number}`);
  await button(page, 'That is what it was for').click();
  await expect(page.getByText(/Not restocked$/)).toBeVisible();
  expect(await shop.stock(id)).toBe(0);
});
