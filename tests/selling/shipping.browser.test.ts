import { afterAll, beforeAll } from 'vitest';
import {
  button,
  DESKTOP,
  expect,
  link,
  newVisitor,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { type Shop, startShop } from '../support/shop.ts';
import {
  addressPanel,
  amount,
  breakApi,
  getQuote,
  openProduct,
  OUTAGE,
  submitAddress,
} from '../support/steps/shopping.ts';

const NO_QUOTE = 'Enter address to calculate';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
});
afterAll(() => shop.close());

async function openPanel(options = {}) {
  const page = await newVisitor(shop.url, options);
  await openProduct(page, 'stickers', 'Clingy Ghost');
  await button(page, 'Calculate').click();
  const panel = addressPanel(page);
  await expect(panel.getByLabel('Street')).toBeVisible();
  return { page, panel };
}

test('each address error shows beside its field, until that field is edited', async () => {
  const { page, panel } = await openPanel();
  await expect(panel.getByLabel('Country')).toHaveValue('US');
  await expect(panel.getByLabel('Country')).not.toBeEditable();

  await button(panel, 'Calculate Shipping').click();
  await expect(panel.getByRole('alert')).toHaveText([
    'Street is required',
    'City is required',
    'State is required for US addresses',
    'ZIP Code is required for US addresses',
  ]);
  await expect(panel.getByLabel('Street')).toBeFocused();

  await submitAddress(page, { State: 'ZZ', 'ZIP Code': '972' });
  await expect(panel.getByLabel('State')).toHaveAccessibleDescription(
    "That's not a state (e.g., CA)",
  );
  await panel.getByLabel('State').fill('o');
  await expect(panel.getByRole('alert')).toHaveText(['Give a legit ZIP code']);

  await submitAddress(page, { Street: '  1 Moat Road ', State: 'or', 'ZIP Code': '97201-1234' });
  await expect(page.getByText('to 1 Moat Road, Portland, OR 97201-1234')).toBeVisible();
});

test('a refused address and an outage keep the panel, under a toast that can be closed', async () => {
  const { page, panel } = await openPanel(OUTAGE);
  const refusal = { isValid: false, shippingCost: null, serviceName: null, error: 'Unknown' };
  await page.route('**/calculateShippingRate', (route) => route.fulfill({ json: refusal }), {
    times: 1,
  });
  await submitAddress(page);
  const invalid = toast(page, 'Invalid address. Please check the details and try again.');
  await button(invalid, 'close').click();
  await expect(invalid).toBeHidden();

  await breakApi(page, '/shipping/calculateShippingRate');
  await button(panel, 'Calculate Shipping').click();
  await expect(toast(page, 'Error calculating shipping cost. Please try again.')).toBeVisible();
  await expect(panel.getByLabel('City')).toHaveValue('Portland');
});

test('a new quantity, variant or address drops the quote, and closing keeps only the address', async () => {
  const page = await newVisitor(shop.url, OUTAGE);
  const popup = await openProduct(page, 'stickers', 'Burnout Skull');
  const changes = [
    () => popup.getByLabel('Quantity').selectOption('2'),
    () => popup.getByLabel('Option').selectOption({ index: 1 }),
    async () => {
      await breakApi(page, '/shipping/calculateShippingRate');
      await button(page, 'Calculate').click();
      await expect(page.getByLabel('City')).toHaveValue('Portland');
      await submitAddress(page, { 'ZIP Code': '10001' });
      await page.keyboard.press('Escape');
      await expect(addressPanel(page)).toBeHidden();
    },
  ];
  for (const change of changes) {
    await getQuote(page);
    await expect(button(page, 'Purchase')).toBeEnabled();
    await change();
    await expect(amount(page, 'Shipping')).toHaveText(NO_QUOTE);
    await expect(button(page, 'Purchase')).toBeDisabled();
  }
  await expect(amount(page, 'Subtotal')).toHaveText('$11.00');

  await page.keyboard.press('Escape');
  await link(page, 'Burnout Skull').click();
  await expect(popup.getByLabel('Quantity')).toHaveValue('1');
  await expect(amount(page, 'Shipping')).toHaveText(NO_QUOTE);
  await button(page, 'Calculate').click();
  await expect(page.getByLabel('City')).toHaveValue('Portland');
});

test('the panel sits at the bottom of a phone, and at the side of a wide screen', async () => {
  const { page, panel } = await openPanel({ width: PHONE });
  const box = async () => (await panel.locator('> div').first().boundingBox())!;
  const phone = await box();
  expect(phone.x).toBe(0);
  expect(phone.y).toBeGreaterThan(0);
  expect(phone.y + phone.height).toBeCloseTo(800, 0);

  await page.setViewportSize({ width: DESKTOP, height: 800 });
  const desktop = await box();
  expect(desktop).toMatchObject({ y: 0, height: 800 });
  expect(desktop.x).toBeGreaterThan(DESKTOP / 2);
});
