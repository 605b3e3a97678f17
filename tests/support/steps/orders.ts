import type { Page } from '@playwright/test';
import { button } from '../browser.ts';

/** Fills in the refund form with quantities by item name, and returns the question it ends in. */
export async function askToRefund(page: Page, units: Record<string, number>, ticks: RegExp[] = []) {
  await button(page, 'Make a refund').click();
  const form = page.getByRole('dialog', { name: 'Make a refund' });
  for (const [name, quantity] of Object.entries(units)) {
    await form.getByLabel(name, { exact: true }).selectOption(String(quantity));
  }
  for (const tick of ticks) await form.getByLabel(tick).check();
  await button(form, 'Continue').click();
  return page.getByRole('dialog', { name: /^(Refund|Record) \$/ });
}

/** The words that would reach the paper, and how many sheets they take. */
export async function printed(page: Page) {
  await page.emulateMedia({ media: 'print' });
  const text = await page.locator('body').innerText();
  const pdf = await page.pdf({ format: 'Letter' });
  await page.emulateMedia({ media: null });
  return { text, sheets: pdf.toString('latin1').match(/\/Type \/Page\b/g)?.length };
}
