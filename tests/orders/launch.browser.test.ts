import { afterAll, beforeAll } from 'vitest';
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
import { inDays, pathIn } from '../support/launches.ts';
import { buy, orderDesk } from '../support/orders.ts';
import { OWNER } from '../support/owner.ts';
import { newOwner } from '../support/owner-browser.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { shopper } from '../support/shopper.ts';
import { startSmtp } from '../support/smtp.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';
import {
  addToCart,
  amount,
  card,
  getQuote,
  pay,
  pressForNewTab,
} from '../support/steps/shopping.ts';

let smtp: Awaited<ReturnType<typeof startSmtp>>;
let shop: SquareShop;
let owner: ProductEditor;
beforeAll(async () => {
  smtp = await startSmtp();
  shop = await startSquareShop({ env: smtp.env, background: true });
  owner = await productEditor(shop);
});
afterAll(() => shop.close().finally(smtp.close));

async function mailTo(address: string, subject: RegExp) {
  const find = () => smtp.to(address).findLast((mail) => subject.test(mail.subject));
  await expect.poll(find).toBeDefined();
  return find()!.text;
}

test("a run goes through closing, a delay, a buyer's cancellation and arrival", async () => {
  const charm = await owner.create('Charm', { price: '12' });
  const office = await newOwner(shop, { width: PHONE });
  await office.goto('/admin/runs');
  await link(office, 'New run').click();
  await button(office, 'Pick Charm').click();
  await field(office, 'Closes').fill(`${inDays(7)}T18:00`);
  await field(office, 'Ships by').fill(inDays(30));
  await field(office, 'Goal').fill('3');
  await expectAccessible(office);
  await button(office, 'Open the run').dblclick();
  await expect(heading(office, 'For the maker')).toBeVisible();

  const fan = await newVisitor(shop.url, { width: PHONE });
  await addToCart(fan, 'all', 'Charm');
  await expect(fan.getByRole('dialog').getByText(/^Ships by/)).toBeVisible();
  const waits = await buy(shop, { [charm.id]: 1 }, { email: 'waits@example.com' });
  await expect(fan.getByRole('dialog').getByText('1 of 3 needed')).toBeVisible();
  await expectAccessible(fan);
  await fan.goto('/cart');
  await expect(fan.getByText(/so all of it ships together by/)).toBeVisible();
  await getQuote(fan);
  const token = await pay(await pressForNewTab(fan, 'Checkout'));

  await button(office, 'Close it now').click();
  await button(office, 'Close the run').click();
  await link(office, 'Today').click();
  await link(office, 'See the run').click();
  await button(office, 'Go ahead').click();
  await button(office, 'Keep the run').click();
  await button(office, 'Delay').click();
  await button(office, 'Continue').click();
  await expect(field(office, 'Reason')).toHaveAccessibleDescription(/must be told why/);
  await field(office, 'New ship-by date').fill(inDays(45));
  await button(office, 'Continue').click();
  await button(office, 'Delay it').click();

  await fan.goto(pathIn(await mailTo('waits@example.com', /delayed/), '/delays/'));
  await button(fan, 'I will wait').dblclick();
  await expect(fan.getByText(/^Thank you for waiting/)).toBeVisible();
  await fan.goto(pathIn(await mailTo('robin@example.com', /delayed/), '/delays/'));
  await expect(fan.getByText('If you do nothing, your pre-order stands.')).toBeVisible();
  await expectAccessible(fan);
  await button(fan, 'Cancel it for a full refund').click();
  await expect(fan.getByText(/^It is cancelled/)).toBeVisible();
  await expect.poll(async () => (await shopper(shop).order(token)).status).toBe('refunded');

  await button(office, 'Record a delivery').click();
  await field(office, 'How many').fill('5');
  await button(office, 'Continue').click();
  await button(office, 'They are here').click();
  await expect(link(office, 'Ship orders')).toBeVisible();
  expect([
    await (await orderDesk(shop)).isToShip(waits.number),
    await shop.stock(charm.id),
  ]).toEqual([true, 4]);
});

test("she makes a bundle and a code, and a fan whose link's code runs out is told before paying", async () => {
  const moth = await owner.create('Moth', { price: '4' });
  const office = await newOwner(shop, { width: PHONE });
  await office.goto('/admin/deals/new');
  await field(office, 'Name').fill('Trio');
  await field(office, 'How many').fill('3');
  await button(office, 'Save').click();
  await expect(field(office, 'For ($)')).toHaveAccessibleDescription(/needs its amount/);
  await field(office, 'For ($)').fill('$10');
  await expectAccessible(office);
  await button(office, 'Save').click();
  await expect(office.getByText('Any 3 for $10')).toBeVisible();
  await owner
    .post('/deals', { name: 'Patrons', kind: 'percent', percent: 10, code: 'PATRON', maxUses: 1 })
    .expect(201);
  await owner
    .post('/deals', { name: 'Friends', kind: 'amount', amount: 300, code: 'PAL' })
    .expect(201);

  const fan = await newVisitor(shop.url, { width: PHONE, expectedErrors: /status of 40[09]/ });
  await fan.goto('/shop/all?code=bogus');
  await expect(toast(fan, 'There is no code BOGUS')).toBeVisible();
  await fan.goto('/shop/all?code=patron');
  await expect(toast(fan, 'The code PATRON is kept for your checkout')).toBeVisible();
  await expect(card(fan, 'Moth')).toContainText('Any 3 for $10');
  await addToCart(fan, 'all', 'Moth', 2);
  await fan.getByLabel('Quantity').selectOption('1');
  await expect(fan.getByText('Add it to your cart for 3 for $10.')).toBeVisible();
  await fan.goto('/cart');
  await expect(fan.getByText('Add one more for 3 for $10.')).toBeVisible();
  await button(fan, 'Add one more Moth').click();
  await expect(amount(fan, 'Subtotal')).toHaveText('$9.00');
  await getQuote(fan);
  await expectAccessible(fan);

  await buy(shop, { [moth.id]: 1 }, {}, { code: 'patron' });
  await button(fan, 'Checkout').click();
  await expect(
    fan.getByText('The code PATRON has been used up. The price shown is without it.'),
  ).toBeVisible();
  await field(fan, 'Code').fill('nope');
  await button(fan, 'Apply').click();
  await expect(toast(fan, 'There is no code NOPE')).toBeVisible();
  await field(fan, 'Code').fill(' pal');
  await button(fan, 'Apply').click();
  await expect(amount(fan, 'Subtotal')).toHaveText('$7.00');
  await fan.goto(`/orders/${await pay(await pressForNewTab(fan, 'Checkout'))}`);
  await expect(amount(fan, 'Friends')).toHaveText('-$3.00');
});

test('a fan asks on a sold-out card, confirms, hears her news and leaves', async () => {
  const bat = await owner.create('Bat', { stock: '0' });
  const office = await newOwner(shop, { width: PHONE });
  await office.goto('/admin/fans');
  await link(office, 'Turn it on').click();
  await office.getByLabel('Offer "Email me"').check();
  await office.getByLabel('Offer a sign-up').check();
  await field(office, 'Postal address').fill('PO Box 13');
  await button(office, 'Save').click();
  await expect(toast(office, 'Saved')).toBeVisible();

  const fan = await newVisitor(shop.url, { width: PHONE });
  await fan.goto('/shop/all');
  for (const opener of ['Email me about Bat', 'Get the news by email']) {
    await button(fan, opener).click();
    await field(fan, 'Email').fill('kit@example.com');
    await expectAccessible(fan);
    await button(fan, 'Sign up').click();
    await button(fan, 'Done').click();
    await expectNoDialog(fan);
  }
  await expect.poll(() => smtp.to('kit@example.com').length).toBe(2);
  await fan.goto(pathIn(await mailTo('kit@example.com', /^Confirm/), '/subscribe/'));
  await button(fan, 'Confirm').click();
  await expect(heading(fan, 'You are on the list')).toBeVisible();

  await link(office, 'Fan mail').click();
  await expect(card(office, 'Bat')).toContainText('1 fan');
  await link(office, 'Write').click();
  await field(office, 'Subject').fill('Bats!');
  await field(office, 'Message').fill('They are *nearly* back.');
  await button(office, 'Add a product').click();
  await button(office, 'Pick Bat').click();
  await button(office, 'Save the draft').click();
  await button(office, 'Send me a test').click();
  expect(await mailTo(OWNER.email, /Bats!/)).toContain(bat.slug);
  await expectAccessible(office);
  await button(office, 'Send now').click();
  await button(office, 'Send').click();
  await expect(office.getByText('To 1 fan', { exact: true })).toBeVisible();

  await fan.goto(pathIn(await mailTo('kit@example.com', /Bats!/), '/unsubscribe/'));
  await button(fan, 'Unsubscribe').click();
  await expect(heading(fan, 'You are unsubscribed')).toBeVisible();
  expect(await owner.read('/fans')).toEqual({ news: 0, waiting: [] });
});
