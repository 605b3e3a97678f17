import supertest, { type Response } from 'supertest';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { OWNER, signIn } from '../support/owner.ts';
import { type Shop, startShop } from '../support/shop.ts';

const { answer, ...LOGIN } = OWNER;

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ background: false, env: { TRUST_PROXY: '1' } });
});
afterAll(() => shop.close());

let browsers = 0;
/** Each has its own cookies, and its own address as the proxy reports it. */
function newBrowser({ url } = shop) {
  const agent = supertest.agent(url).set('x-forwarded-for', `203.0.113.${++browsers}`);
  return {
    answer: (text = answer) => agent.post('/api/auth/check-secret-answer').send({ answer: text }),
    logIn: (change = {}) => agent.post('/api/auth/login').send({ ...LOGIN, ...change }),
  };
}

const setCookie = (reply: Response) => reply.get('Set-Cookie')![0]!;
const userWith = async (cookie: string) =>
  (await shop.api.get('/api/auth/me').set('cookie', cookie).expect(200)).body.user;

describe('the secret question', () => {
  test('must be answered before even the right password works', async () => {
    const browser = newBrowser();
    await browser.answer('wrong').expect(200, { success: false });
    expect((await browser.logIn().expect(403)).body.code).toBe('SECRET_NOT_ANSWERED');
    await browser.answer(`  ${answer.toUpperCase()} `).expect(200, { success: true });
    await newBrowser().logIn().expect(403);
    const { body } = await browser.logIn({ email: LOGIN.email.toUpperCase() }).expect(200);
    expect(body.user.email).toBe(LOGIN.email);
  });

  test('stays answered for ten minutes', async () => {
    const browser = newBrowser();
    const pass = (minutes: number) =>
      shop.sql(
        `update sessions set sess = jsonb_set(sess::jsonb, '{answeredUntil}',
           to_jsonb((sess->>'answeredUntil')::bigint - $1 * 60000)) where sess::jsonb ? 'answeredUntil'`,
        minutes,
      );
    await browser.answer();
    await pass(9);
    expect((await browser.logIn({ password: 'wrong' })).body.code).toBe('BAD_CREDENTIALS');
    await pass(1);
    expect((await browser.logIn()).body.code).toBe('SECRET_NOT_ANSWERED');
  });
});

describe('logging in', () => {
  test('gives a new session, which logging out ends', async () => {
    const browser = newBrowser();
    const before = setCookie(await browser.answer());
    await shop.api.get('/api/admin/faq').set('cookie', before).expect(401);
    const after = setCookie(await browser.logIn().expect(200));
    expect(after).toMatch(/HttpOnly; SameSite=Lax/);
    expect(after).not.toContain('Secure');
    expect(await userWith(before)).toBeNull();
    expect(await userWith(after)).toMatchObject({ email: LOGIN.email });
    await shop.api.post('/api/auth/logout').set('cookie', after).expect(200);
    expect(await userWith(after)).toBeNull();
  });

  test('over https sets a Secure cookie', async () => {
    const env = { PUBLIC_URL: 'https://shop.example', TRUST_PROXY: '1' };
    const secure = await startShop({ background: false, env });
    onTestFinished(secure.close);
    const reply = await newBrowser(secure).answer().set('x-forwarded-proto', 'https');
    expect(setCookie(reply)).toContain('; Secure');
    expect(reply.get('strict-transport-security')).toMatch(/max-age/);
  });

  test('fails alike for a wrong email and a wrong password, and refuses 73 bytes', async () => {
    const browser = newBrowser();
    await browser.answer();
    const wrongEmail = await browser.logIn({ email: 'thief@example.com' }).expect(401);
    await browser.logIn({ password: 'é'.repeat(36) }).expect(401, wrongEmail.body);
    const tooLong = await browser.logIn({ password: `${'é'.repeat(36)}x` }).expect(400);
    expect(tooLong.body.error).toBe('Password must be at most 72 bytes');
  });
});

test.each([
  ['answer', 'answers'],
  ['logIn', 'passwords'],
] as const)('%s: ten wrong %s lock out that address, and not the owner', async (step, _what) => {
  const stranger = newBrowser();
  if (step === 'logIn') await stranger.answer();
  const guess = () =>
    step === 'answer' ? stranger.answer('no') : stranger.logIn({ password: 'no' });
  const guesses = await Promise.all(Array.from({ length: 12 }, guess));
  expect(guesses.filter(({ status }) => status === 429)).toHaveLength(2);
  const right = await stranger[step]().expect(429);
  expect(Number(right.get('retry-after'))).toBeGreaterThan(60);
  expect(await userWith((await signIn(shop)).cookie)).not.toBeNull();
});
