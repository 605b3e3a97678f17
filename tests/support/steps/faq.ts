import type { Locator, Page } from '@playwright/test';
import { button, expect, heading } from '../browser.ts';

export const ANSWERED = 'Previously Asked Questions';
export const MANAGE = 'Admin: Manage Questions';

export function section(page: Page, title: string) {
  return page.locator('details').filter({ has: heading(page, title) });
}

export function exchange(scope: Locator, question: string) {
  return scope.getByRole('listitem').filter({ has: heading(scope.page(), question) });
}

export async function submitAnswer(row: Locator, answer: string) {
  await row.getByLabel('Your answer').fill(answer);
  await button(row, /^(Submit|Update) Answer$/).press('Enter');
}

export async function confirmDelete(row: Locator) {
  await button(row, 'Delete').press('Enter');
  await button(row.page().getByRole('dialog'), 'Delete').press('Enter');
}

export async function loadMore(list: Locator, total: number) {
  await button(list, 'Load More').press('Enter');
  await expect(list.getByRole('listitem')).toHaveCount(total);
}
