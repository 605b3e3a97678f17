import type { Page, WebSocketRoute } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import {
  button,
  expect,
  expectAccessible,
  link,
  newVisitor,
  PHONE,
  test,
  toast,
} from '../support/browser.ts';
import { newOwner } from '../support/owner-browser.ts';
import { signIn } from '../support/owner.ts';
import { ask, resetQuestions } from '../support/questions.ts';
import { type Shop, startShop } from '../support/shop.ts';
import {
  ANSWERED,
  confirmDelete,
  exchange,
  loadMore,
  MANAGE,
  section,
  submitAnswer,
} from '../support/steps/faq.ts';

const HTML = `<img src=x onerror=alert(1)><b>${'w'.repeat(100)}</b>`;

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ background: false });
});
afterAll(() => shop.close());

async function openSection(page: Page, title: string) {
  await page.goto('/FAQ');
  return section(page, title);
}

async function pathOf(question: string) {
  const [{ id }] = await shop.sql('select id from questions where question = $1', question);
  return `/api/admin/faq/${id}`;
}

test('a visitor sees answers appear, change and vanish, on a later page too', async () => {
  await resetQuestions(shop, 13);
  const [visitor, owner] = [await newVisitor(shop.url, { width: PHONE }), await newOwner(shop)];
  const list = await openSection(visitor, ANSWERED);
  const manage = await openSection(owner, MANAGE);
  await loadMore(list, 13);
  await loadMore(manage, 13);

  await visitor.getByLabel('Your question').fill(HTML);
  await button(visitor, 'Submit').click();
  await expect(exchange(manage, HTML)).toContainText('Unanswered');
  await expect(exchange(list, HTML)).toBeHidden();
  await submitAnswer(exchange(manage, HTML), '<i>No</i>');
  await expect(toast(owner, 'Answer submitted successfully')).toBeVisible();
  await expect(list.getByRole('listitem').first()).toContainText(`${HTML}<i>No</i>`);
  await expectAccessible(visitor);
  await expectAccessible(owner);

  for (const question of [HTML, 'Question 12']) {
    await submitAnswer(exchange(manage, question), 'On second thought');
    await expect(exchange(list, question)).toContainText('On second thought');
    await confirmDelete(exchange(manage, question));
    await expect(toast(owner, 'Question deleted successfully')).toBeVisible();
    await expect(exchange(list, question)).toBeHidden();
  }
  await expect(list.getByRole('listitem')).toHaveCount(12);
});

test('a page that lost its socket reconnects and catches up on all that it shows', async () => {
  await resetQuestions(shop, 21);
  const [page, owner] = [await newVisitor(shop.url), await signIn(shop)];
  const sockets: WebSocketRoute[] = [];
  let refused = 0;
  let online = true;
  await page.routeWebSocket('**/api/live', async (socket) => {
    if (online) {
      socket.connectToServer();
      sockets.push(socket);
    } else {
      refused += 1;
      await socket.close();
    }
  });
  const list = await openSection(page, ANSWERED);
  await loadMore(list, 20);
  await expect.poll(() => sockets.length).toBe(1);

  online = false;
  await sockets[0]!.close();
  await expect.poll(() => refused).toBeGreaterThan(0);
  await owner
    .patch(await pathOf('Question 20'))
    .send({ answer: 'Missed' })
    .expect(200);
  await owner.delete(await pathOf('Question 2')).expect(200);
  online = true;
  await expect(exchange(list, 'Question 20')).toContainText('Missed');
  await expect(exchange(list, 'Question 2')).toBeHidden();

  await owner
    .patch(await pathOf('Question 1'))
    .send({ answer: 'Heard' })
    .expect(200);
  await expect(exchange(list, 'Question 1')).toContainText('Heard');
});

test('an answer being typed outlasts pushes, a change of page and a new login', async () => {
  await resetQuestions(shop, 2);
  const [page, elsewhere] = [await newOwner(shop), await signIn(shop)];
  const manage = await openSection(page, MANAGE);
  const typed = exchange(manage, 'Question 1').getByLabel('Your answer');
  await typed.fill('Half a');

  await ask(shop, 'Newer');
  for (const question of ['Question 1', 'Question 2']) {
    await elsewhere
      .patch(await pathOf(question))
      .send({ answer: 'Pushed' })
      .expect(200);
  }
  await expect(exchange(manage, 'Question 2').getByLabel('Your answer')).toHaveValue('Pushed');
  await elsewhere.delete(await pathOf('Question 1')).expect(200);
  await expect(exchange(manage, 'Question 1')).toContainText('Unsaved draft');
  await page.keyboard.type(' thought');
  await expect(typed).toHaveValue('Half a thought');

  await link(page, /^About$/i)
    .first()
    .click();
  await expect(button(page, 'Edit Text')).toBeVisible();
  await page.goBack();
  await expect(typed).toHaveValue('Half a thought');

  await page.request.post('/api/auth/logout');
  await expect(manage).toBeHidden();
  const [name, value] = elsewhere.cookie.split('=') as [string, string];
  await page.context().addCookies([{ name, value, url: shop.url }]);
  await page.evaluate(`dispatchEvent(new Event('focus'))`);
  await expect(typed).toHaveValue('Half a thought');
  await ask(shop, 'Still there?');
  await expect(exchange(manage, 'Still there?')).toBeVisible();
});
