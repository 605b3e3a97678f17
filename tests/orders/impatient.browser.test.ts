// A buyer on a phone who goes Back, reloads, opens two tabs and closes them.
import type { Page } from '@playwright/test';
import { beforeEach } from 'vitest';
import {
  button,
  expect,
  expectNoDialog,
  field,
  heading,
  link,
  newVisitor,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { signIn } from '../support/owner.ts';
import { saveForm, SHIPPING_FORM } from '../support/settings.ts';
import { allOrders, editProduct, editVariants, stockOf } from '../support/shop-state.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';
import {
  addressPanel,
  addToCart,
  amount,
  blockNewWindows,
  card,
  getQuote,
  openCart,
  openProduct,
  pay,
  pressForNewTab,
  submitAddress,
  SUCCESS,
} from '../support/steps/shopping.ts';

let shop: Shop;
beforeEach(async () => {
  shop = await startShop();
  return () => shop.close();
});

const NOTE = 'Note for the artist (optional)';
const IN_FULL = { ratio: 1 };
const onPhone = (options = {}) =>
  newVisitor(shop.url, { width: PHONE, viewport: { width: PHONE, height: 640 }, ...options });
const statuses = async () => (await allOrders(shop)).map(({ status }) => status);
const unpaid = (page: Page) => page.getByRole('status').filter({ hasText: 'Unpaid order' });

async function openPayPage(page: Page, name: string) {
  const tab = await pressForNewTab(page, name);
  await expect(heading(tab, 'Demo checkout')).toBeVisible();
  return tab;
}

async function payElsewhere() {
  const { token } = (await allOrders(shop)).at(-1)!;
  await shop.api.post(`/api/demo/orders/${token}/pay`).expect(200);
  return token;
}

test('an order is found again after its reply was lost and its tab was closed', async () => {
  const page = await onPhone({ expectedErrors: /ERR_FAILED/ });
  await openProduct(page, 'stickers', 'Clingy Ghost');
  await getQuote(page);
  await page.route('**/create-checkout', (route) => route.fetch().then(() => route.abort()));
  await button(page, 'Purchase').dblclick();
  await expect(link(page, 'Resume payment')).toBeInViewport(IN_FULL);
  const later = await page.context().newPage();
  await page.close();
  await payElsewhere();

  await later.goto('/');
  await link(later.getByRole('banner'), 'Your orders').click();
  await expect(card(later, 'Order #1001')).toContainText(/Clingy Ghost.*Paid/);
  expect(await statuses()).toEqual(['paid']);
});

test('an order whose page was opened is on the list too', async () => {
  const buyer = shopper(shop);
  await buyer.purchase((await buyer.product('clingy-ghost')).id).expect(200);
  const page = await onPhone();
  await page.goto(`/orders/${await payElsewhere()}`);
  await link(page.getByRole('main'), 'Your orders').click();
  await expect(link(page, 'Order #1001')).toBeVisible();
});

test('Resume payment is for an unchanged order only, and a replacement is said first', async () => {
  const page = await onPhone();
  await blockNewWindows(page);
  await addToCart(page, 'stickers', 'Clingy Ghost', 2);
  await link(page, 'Go to cart').click();
  await getQuote(page, 'Checkout');
  await button(page, 'Checkout').click();
  await link(page, 'Pay in this tab').click();
  await expect(heading(page, 'Demo checkout')).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(link(page, 'Resume payment')).toBeInViewport(IN_FULL);
  await expect(unpaid(page)).toContainText(/2.×.Clingy Ghost, \$15\.75, to 13 Oubliette Lane/);

  await button(page, 'Remove One').click();
  await expect(link(page, 'Resume payment')).toBeHidden();
  await button(page, 'Add one more Clingy Ghost').click();
  await expect(link(page, 'Resume payment')).toBeVisible();

  for (const note of ['A gift', '']) {
    await button(page, 'Calculate').click();
    await field(page, NOTE).fill(note);
    await page.goBack();
    await expect(link(page, 'Resume payment')).toBeVisible({ visible: note === '' });
  }

  await button(page, 'Calculate').click();
  await submitAddress(page, { Street: '14 Oubliette Lane' });
  await expect(unpaid(page)).toContainText('Checkout replaces it.');
  await expect(link(page, 'Resume payment')).toBeHidden();
});

test('buying the last units changes nothing in the popup, which then shows the paid order', async () => {
  const page = await onPhone();
  const popup = await openProduct(page, 'stickers', 'His Cheesiness');
  await popup.getByLabel('Quantity').selectOption('2');
  await getQuote(page);
  const total = await amount(page, 'Total (excluding taxes)').innerText();
  // The hold is pushed to the page before the reply arrives.
  let answer = () => {};
  await page.route('**/create-checkout', async (route) => {
    const response = await route.fetch();
    await new Promise<void>((resolve) => (answer = resolve));
    await route.fulfill({ response });
  });
  const tab = await pressForNewTab(page, 'Purchase');
  const rival = await newVisitor(shop.url);
  await rival.goto('/shop/stickers');
  await expect(card(rival, 'His Cheesiness')).toContainText("In someone's checkout");
  await expect(popup).toContainText('2 in stock');
  answer();
  await expect(link(popup, 'Resume payment')).toBeInViewport(IN_FULL);
  await expect(amount(page, 'Total (excluding taxes)')).toHaveText(total);

  await pay(tab);
  await expect(popup).toContainText('Order #1001 is paid');
  await expect(link(popup, 'View your order')).toBeInViewport(IN_FULL);
  await expect(button(popup, 'Purchase')).toBeHidden();
});

test('paying takes only the bought lines out of the cart, and only once', async () => {
  const page = await onPhone();
  await openCart(page, shop, { 'clingy-ghost': 1 });
  await getQuote(page, 'Checkout');
  const tab = await openPayPage(page, 'Checkout');
  await addToCart(page, 'posters', 'Passive Income');
  const token = await pay(tab);
  await expect(link(tab, 'Cart, 1 item')).toBeVisible();

  await addToCart(page, 'stickers', 'Clingy Ghost');
  await page.goto(`/paysuccess?order=${token}`);
  await link(page, 'View your order').click();
  await page.goto('/cart');
  await expect(page.getByText('Quantity: 1')).toHaveCount(2);
});

test('what is chosen after an order belongs to the next one', async () => {
  const page = await onPhone();
  await openProduct(page, 'stickers', 'Clingy Ghost');
  await button(page, 'Calculate').click();
  await field(page, NOTE).fill('A gift');
  await submitAddress(page);
  await (await openPayPage(page, 'Purchase')).close();
  const later = await page.context().newPage();
  await page.close();
  const { token } = (await allOrders(shop)).at(-1)!;
  await shop.api
    .post(`/api/demo/orders/${token}/pay`)
    .send({ email: 'zoe@example.com' })
    .expect(200);

  await later.goto(`/orders/${token}`);
  await button(later, 'Correct the address').click();
  const moved = { Street: '7 Moat Road', City: 'Salem', State: 'OR', 'ZIP Code': '97301' };
  for (const [label, value] of Object.entries({ ...moved, Email: 'zoe@example.com' })) {
    await field(later, label).fill(value);
  }
  await button(later, 'Change the address').click();
  await button(later, 'Add to my order').click();
  await openProduct(later, 'posters', 'Passive Income');
  await expect
    .poll(() => later.evaluate(`localStorage.getItem('orderNote')`))
    .not.toContain('gift');
  await button(later.getByRole('dialog'), 'Order apart').click();
  await button(later, 'Calculate').click();
  await expect(field(later, 'Street')).toHaveValue('7 Moat Road');
});

test('Checkout just after paying opens no second pay page', async () => {
  const page = await onPhone();
  await openCart(page, shop, { 'clingy-ghost': 1 });
  await getQuote(page, 'Checkout');
  await (await openPayPage(page, 'Checkout')).close();
  await expect(unpaid(page)).toBeVisible();
  // The page has yet to hear of the payment.
  await page.route('**/checkout/pending*', () => {});
  await payElsewhere();
  await button(page, 'Checkout').click();
  await expect(toast(page, 'Order #1001 is paid')).toBeVisible();
  expect(await statuses()).toEqual(['paid']);
  await expect.poll(() => page.context().pages()).toHaveLength(1);
});

test('the pay bar leaves most of a small screen to the product', async () => {
  const page = await onPhone();
  await addToCart(page, 'stickers', 'Clingy Ghost');
  await getQuote(page);
  await (await openPayPage(page, 'Purchase')).close();
  await expect(link(page, 'Resume payment')).toBeInViewport(IN_FULL);
  expect((await unpaid(page).locator('..').boundingBox())!.height).toBeLessThan(640 * 0.4);
});

test('a hold is let go by a button, or with the cart', async () => {
  const page = await onPhone();
  await addToCart(page, 'stickers', 'His Cheesiness');
  await getQuote(page);
  await (await openPayPage(page, 'Purchase')).close();
  await button(page, 'Let it go').click();
  await expect.poll(statuses).toEqual(['cancelled']);

  await link(page, 'Go to cart').click();
  await getQuote(page, 'Checkout');
  await (await openPayPage(page, 'Checkout')).close();
  await expect(unpaid(page)).toBeVisible();
  await button(page, 'Clear Cart').click();
  await expect.poll(() => stockOf(shop, 'his-cheesiness')).toBe(2);
});

test('a half-typed address outlives a stray tap, Back, a reload and a change of stock', async () => {
  const page = await onPhone();
  const popup = await openProduct(page, 'stickers', 'His Cheesiness');
  await button(page, 'Calculate').click();
  await field(page, 'Street').fill('13 Oubl');
  for (const close of [() => page.mouse.click(5, 3), () => page.goBack()]) {
    await close();
    await expect(addressPanel(page)).toBeHidden();
    await button(popup, 'Calculate').click();
  }
  await page.reload();
  await editVariants(shop, 'his-cheesiness', { atHome: 0 });
  await expect(button(page, 'Out of Stock')).toBeAttached();
  await expect(field(page, 'Street')).toHaveValue('13 Oubl');
  await expect(button(page, 'Calculate Shipping')).toBeInViewport(IN_FULL);
});

test('Back in the cart closes only the popup or the panel', async () => {
  const page = await onPhone();
  await addToCart(page, 'stickers', 'Clingy Ghost');
  await link(page, 'Go to cart').click();
  for (const opener of ['View Clingy Ghost', 'Checkout']) {
    await button(page, opener).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.goBack();
    await expectNoDialog(page);
    await expect(page).toHaveURL('/cart');
  }
});

test('a cart line that cannot be bought says so, is left out, and is mended in one tap', async () => {
  const page = await onPhone();
  await openCart(page, shop, { 'his-cheesiness': 2, 'sir-shroomalot': 1, 'clingy-ghost': 1 });
  await expect(button(page, 'Checkout')).toBeInViewport(IN_FULL);
  await editVariants(shop, 'his-cheesiness', { atHome: 1 });
  await editProduct(shop, 'sir-shroomalot', { paymentLink: 'pay.example/shroom' });
  await expect(link(page, 'Pre-order')).toHaveAttribute('href', 'https://pay.example/shroom');
  await expect(card(page, 'His Cheesiness')).toContainText('Only 1 left');
  await expect(amount(page, 'Subtotal')).toHaveText('$3.50');
  await expect(button(page, 'Checkout')).toBeDisabled();

  await button(page, 'Keep what is left').click();
  await expect(link(page, 'Cart, 2 items')).toBeVisible();
  await expect(button(page, 'Checkout')).toBeEnabled();
});

test('a pasted state and ZIP are tidied, and a ZIP in another state is questioned', async () => {
  const page = await onPhone();
  await openProduct(page, 'stickers', 'Clingy Ghost');
  await expect(page.getByText('Postage $8.50', { exact: true })).toBeInViewport();
  await button(page, 'Calculate').click();
  await submitAddress(page, { State: 'New York', 'ZIP Code': '787011234' });
  await expect(field(page, 'State')).toHaveValue('NY');
  await expect(field(page, 'ZIP Code')).toHaveValue('78701-1234');
  await expect(addressPanel(page)).toContainText('ZIP 78701-1234 is in Texas');
  await button(page, 'Yes, TX').click();
  await expect(page.getByText('Portland, TX 78701-1234')).toBeVisible();

  await button(page, 'Calculate').click();
  await submitAddress(page, { State: 'MI', 'ZIP Code': '63101' });
  await button(page, 'No, keep MI').click();
  await expect(page.getByText('Portland, MI 63101')).toBeVisible();
});

test('numbers stay true while the browser translates the page', async () => {
  const page = await onPhone();
  await openCart(page, shop, { 'clingy-ghost': 3 });
  await expect(page.getByText('Quantity: 3')).toBeVisible();
  // As Chrome does it: each text node gives way to an element.
  await page.evaluate(`{
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) nodes.push(walker.currentNode);
    for (const node of nodes) node.replaceWith(Object.assign(document.createElement('font'), { textContent: node.data }));
  }`);
  await button(page, 'Remove One').click();
  await expect(page.getByRole('definition').first()).toHaveText('$7.00');
  await expect(card(page, 'Clingy Ghost')).toContainText('Quantity: 2');
});

test('a free order asks for a name and an email in place of a payment', async () => {
  await saveForm(await signIn(shop), 'shipping', {
    ...SHIPPING_FORM,
    freeShipping: { isOn: true, from: '0' },
  });
  await editVariants(shop, 'clingy-ghost', { price: 0 });
  const page = await onPhone();
  await openProduct(page, 'stickers', 'Clingy Ghost');
  await getQuote(page);
  const tab = await pressForNewTab(page, 'Purchase');
  await field(tab, 'Name').fill('Robin Rogue');
  await field(tab, 'Email').fill('robin@example.com');
  await button(tab, 'Place order').click();
  await expect(link(tab, 'View your order')).toBeVisible();
  expect(await statuses()).toEqual(['paid']);
});

test("the success page's five seconds start when the age gate is passed", async () => {
  const page = await onPhone({ firstVisit: true });
  await page.clock.install();
  await page.goto('/paysuccess');
  await expect(page.getByText(SUCCESS)).toBeAttached();
  await page.clock.fastForward(6000);
  await button(page, "Yes I'm 18+").click();
  await expect(heading(page, SUCCESS)).toBeVisible();
  await page.clock.fastForward(5000);
  await expect(heading(page, 'HOME')).toBeVisible();
});
