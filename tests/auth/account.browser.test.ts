import { beforeEach, onTestFinished } from 'vitest';
import { button, expect, expectAccessible, field, test, toast } from '../support/browser.ts';
import { OWNER, signIn } from '../support/owner.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { loginWindow } from '../support/steps/login.ts';
import { expectRefused, openSettings } from '../support/steps/settings.ts';

let shop: Shop;
beforeEach(async () => {
  shop = await startShop({ background: false });
  // Runs after the tabs have closed, so that none of them sees the shop go.
  onTestFinished(() => shop.close());
});

test('the owner changes the password, the email and the secret question', async () => {
  const login = { email: 'wren@example.com', password: 'moss and old bones', answer: 'Turnips' };
  const page = await openSettings(shop, 'Your login');
  const form = (name: string) => page.getByRole('form', { name });
  async function change(name: string, currentPassword: string, fields: Record<string, string>) {
    for (const [label, text] of Object.entries(fields)) await field(form(name), label).fill(text);
    await field(form(name), 'Current password').fill(currentPassword);
    await page.keyboard.press('Enter');
  }

  await change('Password', OWNER.password, { 'New password': 'short' });
  await expectRefused(field(page, 'New password'), 'short', /must be at least 10/);
  await change('Password', 'a guess', { 'New password': login.password });
  await expectRefused(field(form('Password'), 'Current password'), 'a guess', /not your current/);
  await expectAccessible(page);
  await change('Password', OWNER.password, {});
  await expect(toast(page, 'Password changed')).toBeVisible();
  await expect(field(page, 'New password')).toHaveValue('');

  await change('Email', login.password, { 'Email address': login.email });
  await expect(toast(page, 'Email changed')).toBeVisible();
  await change('Secret question', login.password, { Question: 'Supper?', Answer: login.answer });
  await expect(toast(page, 'Secret question changed')).toBeVisible();
  await signIn(shop, login);
  await page.locator('[title="Log out"]').press('Enter');
  await button(page, 'Owner login').press('Enter');
  await expect(field(loginWindow(page), 'Supper?')).toBeVisible();
});

test('signing out everywhere asks first, then ends every session', async () => {
  const laptop = await signIn(shop);
  const page = await openSettings(shop, 'Your login');
  await button(page, 'Sign out everywhere').click();
  await expectAccessible(page);
  await laptop.get('/api/admin/settings').expect(200);

  await button(page.getByRole('dialog'), 'Sign out').click();
  await expect(button(page, 'Owner login')).toBeVisible();
  await expect(page).toHaveURL('/');
  await laptop.get('/api/admin/settings').expect(401);
});
