import bcrypt from 'bcrypt';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { OWNER, signIn } from '../support/owner.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { digest } from '../../server/platform/digest.ts';

type Session = Awaited<ReturnType<typeof signIn>>;

const login = { ...OWNER };
let shop: Shop;
let owner: Session;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await signIn(shop);
});
afterAll(() => shop.close());

const change = (what: string, values: object, currentPassword = login.password) =>
  owner.put(`/api/admin/account/${what}`).send({ ...values, currentPassword });
const isSignedIn = async ({ cookie }: Session) =>
  (await shop.api.get('/api/auth/me').set('Cookie', cookie)).body.user !== null;

test('each change takes effect, and ends every session but this one', async () => {
  const changes = [
    ['password', { newPassword: 'a brand new secret' }, { password: 'a brand new secret' }],
    ['email', { email: ' Mo@Example.com' }, { email: 'mo@example.com' }],
    ['secret', { question: 'Who goes there?', answer: 'Me' }, { answer: ' me ' }],
  ] as const;
  let other = await signIn(shop);
  for (const [what, values, changed] of changes) {
    await change(what, values).expect(200);
    expect([await isSignedIn(owner), await isSignedIn(other)]).toEqual([true, false]);
    other = await signIn(shop, Object.assign(login, changed));
  }
  expect((await shop.api.get('/api/site')).body.secretQuestion).toBe('Who goes there?');
});

test("an answer's apostrophe may be straight or curly, in one that the release stored too", async () => {
  const isRight = async (answer: string) =>
    (await shop.api.post('/api/auth/check-secret-answer').send({ answer })).body.success;
  const answers = () => Promise.all(["Mom's Cat", 'Mom’s Cat', 'Moms Cat'].map(isRight));
  await shop.sql('update owner set answer_hash = $1', await bcrypt.hash(digest('mom’s cat'), 4));
  expect(await answers()).toEqual([true, true, false]);
  login.answer = 'Mom’s Cat';
  await change('secret', { question: 'Who?', answer: login.answer }).expect(200);
  expect(await answers()).toEqual([true, true, false]);
});

test('a short password is refused', async () => {
  const { body } = await change('password', { newPassword: 'short' }).expect(400);
  expect(body.fields).toEqual({ newPassword: 'Password must be at least 10 characters' });
});

test('a wrong current password changes nothing, and guesses run out', async () => {
  const before = await shop.sql('select * from owner');
  const values = { newPassword: 'not to be kept', email: 'a@b.c', question: 'Q', answer: 'A' };
  for (const what of ['password', 'email', 'secret']) {
    const { body } = await change(what, values, 'a wrong guess').expect(400);
    expect(body.fields).toEqual({ currentPassword: 'That is not your current password' });
  }
  await shop.sql(`update rate_limits set points = points + 7 where key like 'login:%'`);
  await change('password', values).expect(429);
  expect(await shop.sql('select * from owner')).toEqual(before);
  await shop.sql('delete from rate_limits');
});

test('a session that is ended while it answers the secret question stays ended', async () => {
  const other = await signIn(shop, login);
  const blocker = await shop.deps.db.$client.connect();
  await blocker.query('begin; lock rate_limits');
  const answering = other.post('/api/auth/check-secret-answer').send({ answer: login.answer });
  const answered = answering.then(({ body }) => body);
  const waiting = `select from pg_locks where not granted and relation = 'rate_limits'::regclass
    and database = (select oid from pg_database where datname = current_database())`;
  await expect.poll(() => shop.sql(waiting)).not.toEqual([]);
  await other.post('/api/auth/logout').expect(200);
  await blocker.query('commit').finally(() => blocker.release());

  expect(await answered).toEqual({ success: true });
  expect(await isSignedIn(other)).toBe(false);
});

test('signing out everywhere ends this session too', async () => {
  const other = await signIn(shop, login);
  await owner.delete('/api/admin/account/sessions').expect(200);
  expect([await isSignedIn(owner), await isSignedIn(other)]).toEqual([false, false]);
});
