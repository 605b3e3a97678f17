import type { Page } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import { button, expect, heading, link, newVisitor, test } from '../support/browser.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { addToCart, storedCart, SUCCESS } from '../support/steps/shopping.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
});
afterAll(() => shop.close());

/** A visitor with one sticker in their cart, and a clock that the test can wind on. */
async function visitorWithCart() {
  const page = await newVisitor(shop.url);
  await page.clock.install();
  await addToCart(page, 'stickers', 'Clingy Ghost');
  return page;
}

async function placeOrder(page: Page, origin: 'cart' | 'purchase', quantity = 1): Promise<string> {
  const { cartId, cartItems } = await storedCart(page);
  const { product } = cartItems[0];
  const reply = await (origin === 'cart'
    ? page.request.post('/api/squareCheckout', { data: { cartId, items: [{ product, quantity }] } })
    : page.request.post('/api/square/create-checkout', {
        data: { cartId, itemId: product, quantity },
      }));
  return (await reply.json()).orderToken;
}

function payElsewhere(page: Page, token: string) {
  return page.request.post(`/api/demo/orders/${token}/pay`, { data: {}, failOnStatusCode: true });
}

test('without a token it clears the stored cart, then goes home and leaves no history', async () => {
  const page = await visitorWithCart();
  await page.goto('/paysuccess');
  await expect(heading(page, SUCCESS)).toBeVisible();
  await expect.poll(() => storedCart(page)).toEqual({ cartId: null, cartItems: null });

  await page.clock.fastForward(5000);
  await expect(heading(page, 'HOME')).toBeVisible();
  await page.goBack();
  await expect(page).toHaveURL('/shop/stickers/clingy-ghost');
});

test('an unpaid order says so and keeps the cart, until its payment arrives', async () => {
  const page = await visitorWithCart();
  const token = await placeOrder(page, 'cart');
  await page.goto(`/paysuccess?order=${token}`);
  await expect(page.getByText('Confirming your payment...')).toBeVisible();
  await page.clock.fastForward(5000);
  await expect(heading(page, 'This order is not paid yet')).toBeVisible();
  await expect(link(page, 'Resume payment')).toHaveAttribute('href', new RegExp(token));
  await expect(link(page, 'Cart, 1 item')).toBeVisible();

  await payElsewhere(page, token);
  await expect(heading(page, SUCCESS)).toBeVisible();
  await expect(page.getByText(/^Order #\d+$/)).toBeVisible();
  await expect(link(page, 'Cart, 0 items')).toBeVisible();
});

test('paying for a Purchase leaves the cart alone', async () => {
  const page = await visitorWithCart();
  const token = await placeOrder(page, 'purchase');
  await payElsewhere(page, token);
  await page.goto(`/paysuccess?order=${token}`);
  await expect(link(page, 'View your order')).toHaveAttribute('href', `/orders/${token}`);
  await page.goto('/cart');
  await expect(page.getByText('Quantity: 1')).toBeVisible();
});

test('the pay page checks the email, and gives way when its order is replaced', async () => {
  const page = await visitorWithCart();
  await page.goto(`/demo-pay/${await placeOrder(page, 'cart')}`);
  await page.getByLabel('Email').fill('goblin');
  await button(page, /^Pay \$/).click();
  await expect(page.getByText('That is not an email address')).toBeVisible();

  await placeOrder(page, 'cart', 2);
  await expect(heading(page, 'This order was not paid')).toBeVisible();
  await link(page, 'Back to your cart').click();
  await expect(page.getByText('Quantity: 1')).toBeVisible();
});
