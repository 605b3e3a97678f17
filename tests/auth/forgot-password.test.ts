import { afterAll, expect, onTestFinished, test } from 'vitest';
import { pathIn } from '../support/launches.ts';
import { OWNER, signIn } from '../support/owner.ts';
import { startShop } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';

const smtp = await startSmtp();
const shop = await startShop({ env: smtp.env });
afterAll(() => shop.close().finally(smtp.close));

const forgot = (email: string) =>
  shop.api.post('/api/auth/forgot-password').set('Host', 'evil.example').send({ email });
const reset = (token: string, answer = OWNER.answer) =>
  shop.api
    .post('/api/auth/reset-password')
    .send({ token, answer, newPassword: 'a new long password' });

async function newLink() {
  await shop.sql('delete from rate_limits');
  smtp.inbox.length = 0;
  await forgot(OWNER.email).expect(200, {});
  await expect.poll(() => smtp.inbox).toHaveLength(1);
  expect(smtp.inbox[0]!.text).toContain(`${shop.url}/reset-password/`);
  return pathIn(smtp.inbox[0]!.text, '/reset-password/').split('/')[2]!;
}

test('a link dies with age, with a newer one, and with five wrong answers', async () => {
  const older = await newLink();
  const guessed = await newLink();
  await reset(older).expect(403);
  for (let guess = 0; guess < 5; guess++) await reset(guessed, 'no').expect(400);
  await reset(guessed).expect(403);
  const old = await newLink();
  await shop.sql('update owner set reset_expires_at = now()');
  await reset(old).expect(403);
});

test('a link works once and ends every session, and a stranger learns nothing and runs out of tries', async () => {
  const session = await signIn(shop);
  const token = await newLink();
  expect(
    (await Promise.all([reset(token), reset(token)])).map(({ status }) => status).sort(),
  ).toEqual([200, 403]);
  await session.get('/api/auth/me').expect(200, { user: null });
  await signIn(shop, { ...OWNER, password: 'a new long password' });

  for (let asked = 3; asked < 10; asked++) await forgot('stranger@example.com').expect(200, {});
  await forgot(OWNER.email).expect(429);
  expect(smtp.inbox).toHaveLength(1);
});

test('behind a proxy that hides https, signing in names the missing header', async () => {
  const proxied = await startShop({
    background: false,
    env: { PUBLIC_URL: 'https://shop.example', TRUST_PROXY: '1' },
  });
  onTestFinished(proxied.close);
  expect((await proxied.api.post('/api/auth/login').send(OWNER).expect(403)).body.error).toContain(
    'X-Forwarded-Proto',
  );
});
