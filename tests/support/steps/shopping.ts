import type { Page } from '@playwright/test';
import { button, expect, heading, link, toast } from '../browser.ts';
import { shopper } from '../shopper.ts';

export const SUCCESS = 'Success! Redirecting you to the main page...';

const ADDRESS = { Street: '13 Oubliette Lane', City: 'Portland', State: 'OR', 'ZIP Code': '97201' };

export function card(page: Page, name: string) {
  return page.getByRole('listitem').filter({ hasText: name });
}

export function addressPanel(page: Page) {
  return page.getByRole('dialog', { name: 'Enter Shipping Address' });
}

/** The figure beside a label on the receipt. */
export function amount(page: Page, label: string) {
  return page.locator(`dt:text-is("${label}:") + dd`);
}

export async function openProduct(page: Page, category: string, name: string) {
  await page.goto(`/shop/${category}`);
  await link(page, name).click();
  return page.getByRole('dialog', { name });
}

export async function addToCart(page: Page, category: string, name: string, quantity = 1) {
  const popup = await openProduct(page, category, name);
  await popup.getByLabel('Quantity').selectOption(String(quantity));
  await button(popup, 'Add to cart').click();
  await expect(toast(page, 'Product added')).toBeVisible();
}

/** Opens a cart that was filled through the API, given each product's slug and quantity. */
export async function openCart(page: Page, shop: { url: string }, lines: Record<string, number>) {
  const buyer = shopper(shop);
  for (const [slug, quantity] of Object.entries(lines)) {
    expect((await buyer.add((await buyer.product(slug)).id, quantity)).ok).toBe(true);
  }
  await page.goto('/api/health');
  await page.evaluate((id) => localStorage.setItem('cartId', id), buyer.cartId);
  await page.goto('/cart');
}

export async function submitAddress(page: Page, changes: Partial<typeof ADDRESS> = {}) {
  const panel = addressPanel(page);
  for (const [label, value] of Object.entries({ ...ADDRESS, ...changes })) {
    await panel.getByLabel(label, { exact: true }).fill(value);
  }
  await button(panel, 'Calculate Shipping').click();
}

export async function getQuote(page: Page, opener = 'Calculate') {
  await button(page, opener).click();
  await submitAddress(page);
  await expect(addressPanel(page)).toBeHidden();
  await expect(toast(page, /^Shipping cost calculated: \S/)).toBeVisible();
}

/** Presses a button and returns the tab that it opens. */
export async function pressForNewTab(page: Page, name: string) {
  const [tab] = await Promise.all([
    page.context().waitForEvent('page'),
    button(page, name).click(),
  ]);
  return tab;
}

/** Pays on the demo's page or the fake Square's, and returns the order's token. */
export async function pay(tab: Page) {
  await button(tab, /^Pay( \$|$)/).click();
  await expect(heading(tab, SUCCESS)).toBeVisible();
  return new URL(tab.url()).searchParams.get('order')!;
}

export function blockNewWindows(page: Page) {
  return page.context().addInitScript('window.open = () => null');
}

export function storedCart(page: Page) {
  return page.evaluate(() => ({
    cartId: localStorage.getItem('cartId'),
    cartItems: JSON.parse(localStorage.getItem('cartItems') ?? 'null'),
  }));
}

/** Makes the browser's calls to one API path fail as they would in an outage. Returns the cure. */
export async function breakApi(page: Page, path: string) {
  const pattern = `**/api${path}*`;
  // A page fetches afresh when its socket opens, which could mend it before the test retries.
  await page.routeWebSocket(/live/, () => {});
  await page.route(pattern, (route) =>
    route.fulfill({ status: 503, json: { error: 'Not for the visitor.', code: 'UNAVAILABLE' } }),
  );
  return () => page.unroute(pattern);
}

export const OUTAGE = { expectedErrors: /status of 50[23]/ };

/** Opens a path as a link on the site does, so that its data is fetched and not in the HTML. */
export async function walkTo(page: Page, path: string) {
  await page.goto('/about');
  await expect(page.getByRole('heading', { name: 'ABOUT' })).toBeVisible();
  await page.evaluate(
    `history.pushState(null, '', '${path}'); dispatchEvent(new Event('popstate'))`,
  );
}
