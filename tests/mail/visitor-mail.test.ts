import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { SCREENSHOT_URL } from '../../server/contract/reports.ts';
import { OWNER } from '../support/owner.ts';
import { ask } from '../support/questions.ts';
import { fileReport } from '../support/screenshots.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';

const TYPED = '<b>Rats</b> 🐀\nBcc: rat@example.com';

let smtp: Awaited<ReturnType<typeof startSmtp>>;
let shop: Shop;
beforeAll(async () => {
  smtp = await startSmtp();
  shop = await startShop({ env: smtp.env });
});
beforeEach(() => void smtp.inbox.splice(0));
afterAll(async () => {
  await shop.close();
  await smtp.close();
});

async function expectOnlyMail(subject: string, start: string, path: string) {
  await expect.poll(() => smtp.inbox).toMatchObject([{ recipients: [OWNER.email], subject }]);
  const { text, html } = smtp.inbox[0]!;
  expect(html).toContain(start);
  expect(html).not.toContain(TYPED);
  expect(text).toContain(`${start}\n\n${TYPED}\n\n`);
  expect(text).toContain(shop.url + path);
}

test('the owner gets a mail about a new question', async () => {
  await ask(shop, TYPED);
  await expectOnlyMail('New question', 'A visitor asks:', '/admin/questions');
});

test('the owner gets a mail about a new report, and none about a refused one', async () => {
  await fileReport(shop, { screenshots: [SCREENSHOT_URL + randomUUID()] }).expect(400);
  await fileReport(shop, { name: 'Grub', issue: TYPED }).expect(200);
  await expectOnlyMail('New issue report', 'Grub reports:', '/admin/reports');
});
