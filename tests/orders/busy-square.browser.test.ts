import { onTestFinished } from 'vitest';
import {
  expect,
  expectAccessible,
  heading,
  link,
  newVisitor,
  PHONE,
  test,
} from '../support/browser.ts';
import { moveClock } from '../support/clock.ts';
import { startSquareShop } from '../support/square-shop.ts';
import { getQuote, pressForNewTab } from '../support/steps/shopping.ts';

const ITS_YOURS = "It's yours, getting your pay link";

test('a buyer is told that it is theirs, through a reload, until the link comes', async () => {
  const shop = await startSquareShop();
  onTestFinished(shop.close);
  await shop.offer({ name: 'Last one', stock: 1 });
  shop.square.fail('createLink', { status: 429, headers: { 'retry-after': '600' } }, 1);
  const page = await newVisitor(shop.url, { width: PHONE, expectedErrors: /status of 503/ });
  await page.goto('/shop/all/last-one');
  await getQuote(page);
  const opening = pressForNewTab(page, 'Purchase');
  await expect.poll(() => shop.sql('select from square_gate where pace < 1000')).toHaveLength(1);
  moveClock(3000);
  const tab = await opening;

  for (const each of [tab, page]) {
    await expect(each.getByText(ITS_YOURS)).toBeVisible();
    await each.reload();
    await expect(each.getByText(ITS_YOURS)).toBeVisible();
  }
  await expect(heading(tab, ITS_YOURS)).toBeVisible();
  await expectAccessible(tab);

  await shop.sql('update square_gate set resumes_at = now(), counted_at = now()');
  await expect(tab).toHaveURL(new RegExp(`^${shop.square.url}/pay/`));
  await expect(link(page, 'Resume payment')).toBeVisible();
  expect(shop.square.links).toHaveLength(1);
});
