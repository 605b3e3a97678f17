import { afterAll, beforeAll } from 'vitest';
import {
  button,
  expect,
  heading,
  link,
  newVisitor,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { productEditor } from '../support/product-editor.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { editProduct, editVariants } from '../support/shop-state.ts';
import {
  addToCart,
  amount,
  breakApi,
  card,
  getQuote,
  openCart,
  openProduct,
  OUTAGE,
  pay,
  pressForNewTab,
  storedCart,
} from '../support/steps/shopping.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
});
afterAll(() => shop.close());

test('typing in one tab makes no other fetch anything, and is erased after the visit', async () => {
  const page = await newVisitor(shop.url);
  await openProduct(page, 'stickers', 'Monday Goblin');
  await button(page, 'Calculate').click();
  const otherTab = await page.context().newPage();
  await otherTab.goto('/policies');
  await expect(heading(otherTab, 'Refunds')).toBeVisible();
  await otherTab.evaluate(`window.fetch = () => { window.hasFetched = true; return new Promise(() => {}) };
    addEventListener('storage', () => setTimeout(() => (window.hasHeard = true)))`);
  await page.getByLabel('Note for the artist').fill('A gift');
  await otherTab.waitForFunction('window.hasHeard');
  expect(await otherTab.evaluate('window.hasFetched')).toBeUndefined();

  await page.clock.setFixedTime(Date.now() + 3 * 60 * 60_000);
  await page.reload();
  await expect.poll(() => page.evaluate(`localStorage.getItem('orderNote')`)).toBeNull();
});

test('lines are reduced, removed and cleared, with storage and other tabs in step', async () => {
  const page = await newVisitor(shop.url);
  const otherTab = await page.context().newPage();
  await otherTab.goto('/');
  await addToCart(page, 'stickers', 'Monday Goblin', 2);
  await addToCart(page, 'posters', 'Not Up to Code');
  await expect(link(otherTab, 'Cart, 3 items')).toBeVisible();

  await page.goto('/cart');
  const goblin = card(page, 'Monday Goblin');
  await expect(goblin).toContainText('now $3.00');
  await expect(card(page, 'Not Up to Code (Matte)')).toContainText('$22.00');
  await expect(amount(page, 'Subtotal')).toHaveText('$28.00');
  await expect(page.getByText('Checkout asks for your address first.')).toBeVisible();
  await getQuote(page, 'Checkout');
  await expect(page.getByText('Shipping is in. Press Checkout to pay.')).toBeVisible();

  await button(goblin, 'Remove One').click();
  await expect(toast(page, 'Quantity reduced')).toBeVisible();
  await expect(goblin).toContainText('Quantity: 1');
  await expect(amount(page, 'Shipping')).toHaveText('Enter address to calculate');

  await button(goblin, 'Remove').click();
  await expect(toast(page, 'Product removed from the cart')).toBeVisible();
  await expect(page.locator('main :focus')).toContainText('Not Up to Code');
  expect((await storedCart(page)).cartItems).toEqual([
    { product: expect.any(String), quantity: 1 },
  ]);

  await button(page, 'Clear Cart').click();
  await expect(toast(page, 'Cart has been cleared')).toBeVisible();
  await expect(heading(page, 'Your cart is empty')).toBeVisible();
  await expect(page.locator('main :focus')).toContainText('Your cart is empty');
  await expect(link(otherTab, 'Cart, 0 items')).toBeVisible();
});

test('the tab that a buyer left offers the payment beside Checkout, and then the order', async () => {
  const page = await newVisitor(shop.url, { width: PHONE });
  await openCart(page, shop, { 'unbothered-slime': 1 });
  await getQuote(page, 'Checkout');
  const tab = await pressForNewTab(page, 'Checkout');
  await expect(link(page, 'Resume payment')).toBeInViewport({ ratio: 1 });

  const token = await pay(tab);
  await expect(link(page, 'View your order')).toHaveAttribute('href', `/orders/${token}`);
  await page.reload();
  await link(page, 'View your order').click();
  await expect(heading(page, 'Paid')).toBeVisible();
});

test("a line's picture opens a popup that adds one more, up to the limit", async () => {
  const page = await newVisitor(shop.url);
  await openCart(page, shop, { 'clingy-ghost': 2 });
  await button(page, 'View Clingy Ghost').click();
  const popup = page.getByRole('dialog', { name: 'Clingy Ghost' });
  await expect(popup).toContainText('Has attachment issues.');
  await expect(popup).toContainText('Width: 3 in');
  await button(popup, 'Add to cart').click();
  await expect(toast(page, 'Product added')).toBeVisible();

  const refusal = page.waitForResponse('**/addToCart');
  await button(popup, 'Add to cart').click();
  await expect(toast(page, (await (await refusal).json()).error)).toBeVisible();
  await button(popup, 'Close').click();
  await expect(page.getByText('Quantity: 3')).toBeVisible();
});

test('a change that the server did not take leaves the cart as it was', async () => {
  const page = await newVisitor(shop.url, OUTAGE);
  await addToCart(page, 'stickers', 'Monday Goblin', 2);
  await addToCart(page, 'stickers', 'Clingy Ghost');
  await breakApi(page, '/auth/generateToken');
  await button(page, 'Add to cart').click();
  await expect(toast(page, 'Error adding to cart')).toBeVisible();

  await page.goto('/cart');
  await getQuote(page);
  for (const [path, name, message] of [
    ['/reduceItemQuantity', 'Remove One', 'Error reducing item quantity'],
    ['/removeFromCart', 'Remove', 'Error removing from cart'],
    ['/deleteCartFromFirestore', 'Clear Cart', 'Error clearing cart'],
    ['/saveCartToFirestore', 'Checkout', 'Error saving cart to database'],
  ] as const) {
    await breakApi(page, path);
    await button(page, name).click();
    await button(toast(page, message), 'close').click();
  }
  await expect(link(page, 'Cart, 3 items')).toBeVisible();
  await expect.poll(() => page.context().pages()).toHaveLength(1);
});

test('the cart survives damaged storage and an outage', async () => {
  const page = await newVisitor(shop.url, OUTAGE);
  await addToCart(page, 'stickers', 'Clingy Ghost');
  await page.evaluate(() => localStorage.setItem('cartItems', '{"broken'));
  const mend = await breakApi(page, '/getProduct');
  await page.goto('/cart');
  await expect(toast(page, 'Error retrieving your cart')).toBeVisible();
  await mend();
  await button(page, 'Try again').click();
  await expect(card(page, 'Clingy Ghost')).toContainText('Quantity: 1');
});

test('lines that sold out or left the shop say so', async () => {
  const page = await newVisitor(shop.url);
  await openCart(page, shop, { 'sir-shroomalot': 1, 'you-are-lost': 2 });
  await editVariants(shop, 'sir-shroomalot', { atHome: 0 });
  await editProduct(shop, 'you-are-lost', { status: 'archived' });

  await page.reload();
  await expect(button(page, 'Checkout')).toBeDisabled();
  await button(card(page, 'no longer for sale'), 'Remove').click();
  await expect(amount(page, 'Subtotal')).toHaveText('$0.00');
  await button(page, 'View Sir Shroomalot').click();
  await expect(button(page, 'Out of Stock')).toBeDisabled();
});

test("plus is off on every line once a product's variants reach its limit", async () => {
  const owner = await productEditor(shop);
  const variants = ['S', 'M'].map((name) => ({ name, price: '5', tracked: false }));
  const tee = await owner.create('Tee', {}, { maxPerPurchase: '2', variants });
  const page = await newVisitor(shop.url);
  const popup = await openProduct(page, 'all', 'Tee');
  for (const { id } of tee.variants) {
    await popup.getByLabel('Option').selectOption(id);
    await button(popup, 'Add to cart').click();
    await expect(popup.getByText('1 in your cart')).toBeVisible();
  }
  await link(page, 'Go to cart').click();
  await expect(page.getByRole('button', { name: /^Add one more/, disabled: true })).toHaveCount(2);
});
