import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { signIn } from '../support/owner.ts';
import { ask } from '../support/questions.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { openSocket } from '../support/socket.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ background: false });
});
afterAll(() => shop.close());

const DENIED = { topic: 'faq-admin', type: 'denied' };

async function listenAsVisitor(copy = shop) {
  const socket = await openSocket(copy);
  await socket.subscribe('faq');
  return socket;
}

async function listenAsOwner(copy = shop) {
  const owner = await signIn(shop);
  const socket = await openSocket(copy, { headers: { cookie: owner.cookie } });
  await socket.subscribe('faq-admin');
  return { owner, socket };
}

test('an answer, its update and its deletion are pushed by another copy of the shop', async () => {
  const env = { DATABASE_URL: shop.deps.config.databaseUrl! };
  const copy = await startShop({ env, background: false });
  onTestFinished(() => copy.close());
  const visitor = await listenAsVisitor(copy);
  const { owner, socket } = await listenAsOwner(copy);

  const id = await ask(shop, 'Is it damp?');
  expect(await socket.next()).toMatchObject({ type: 'upsert', question: { id, answer: '' } });
  for (const answer of ['Yes', 'Very']) {
    const { body: question } = await owner.patch(`/api/admin/faq/${id}`).send({ answer });
    expect(await visitor.next()).toEqual({ topic: 'faq', type: 'upsert', question });
    expect(await socket.next()).toEqual({ topic: 'faq-admin', type: 'upsert', question });
  }
  await owner.delete(`/api/admin/faq/${id}`).expect(200);
  expect(await visitor.next()).toEqual({ topic: 'faq', type: 'delete', id });
  expect(await socket.next()).toEqual({ topic: 'faq-admin', type: 'delete', id });
});

test('a visitor hears nothing of an unanswered question, not even its deletion', async () => {
  const visitor = await listenAsVisitor();
  visitor.send({ subscribe: 'faq-admin' });
  expect(await visitor.next()).toEqual(DENIED);
  const { owner, socket } = await listenAsOwner();

  const id = await ask(shop, 'Between us?');
  expect(await socket.next()).toMatchObject({ type: 'upsert' });
  await owner.delete(`/api/admin/faq/${id}`).expect(200);
  expect(await socket.next()).toMatchObject({ type: 'delete' });
  expect(await visitor.drain()).toEqual([]);
});

test("logout stops that session's socket and no other", async () => {
  const [leaving, staying] = [await listenAsOwner(), await listenAsOwner()];
  await leaving.socket.subscribe('faq');
  await leaving.owner.post('/api/auth/logout').expect(200);
  expect(await leaving.socket.next()).toEqual(DENIED);
  leaving.socket.send({ subscribe: 'faq-admin' });
  expect(await leaving.socket.next()).toEqual(DENIED);

  const id = await ask(shop, 'Anyone there?');
  expect(await staying.socket.next()).toMatchObject({ question: { id } });
  await staying.owner.patch(`/api/admin/faq/${id}`).send({ answer: 'No' }).expect(200);
  expect(await leaving.socket.next()).toMatchObject({ topic: 'faq', question: { answer: 'No' } });
  expect(await leaving.socket.drain()).toEqual([]);
});

test('an expired session gets no further push', async () => {
  const { socket } = await listenAsOwner();
  await shop.sql(`update sessions set expire = now() - interval '1 second'`);
  await ask(shop, 'Too late?');
  expect(await socket.next()).toEqual(DENIED);
  expect(await socket.drain()).toEqual([]);
});

test('unsubscribing stops the pushes', async () => {
  const [left, stayed] = [await listenAsOwner(), await listenAsOwner()];
  left.socket.send({ unsubscribe: 'faq-admin' });
  await left.socket.drain();
  await ask(shop, 'Hello?');
  await stayed.socket.next();
  expect(await left.socket.drain()).toEqual([]);
});

test('a socket is told to fetch afresh once the listener is back, and pushes resume', async () => {
  const visitor = await listenAsVisitor();
  const { socket } = await listenAsOwner();
  // The listener's heartbeat is the only empty select.
  await shop.sql(
    `select pg_terminate_backend(pid) from pg_stat_activity
     where datname = current_database() and query = 'select'`,
  );
  expect(await visitor.next()).toEqual({ topic: 'faq', type: 'resync' });
  expect(await socket.next()).toEqual({ topic: 'faq-admin', type: 'resync' });
  const id = await ask(shop, 'Back?');
  expect(await socket.next()).toMatchObject({ question: { id } });
});

test('only a page of the shop may connect', async () => {
  for (const origin of ['https://elsewhere.example', 'http://127.0.0.1:1', 'null']) {
    await expect(openSocket(shop, { origin })).rejects.toThrow('403');
  }
  await expect(openSocket({ url: `${shop.url}/elsewhere` })).rejects.toThrow('404');
  await (await openSocket(shop, { origin: shop.url })).subscribe('faq');
});

test('nonsense is explained, and the socket carries on', async () => {
  const socket = await openSocket(shop);
  for (const text of ['', '{', 'null', '{"subscribe":7}']) {
    socket.ws.send(text);
    expect(await socket.next()).toMatchObject({ type: 'error' });
  }
  socket.send({ subscribe: 'constructor' });
  expect(await socket.next()).toEqual({ topic: 'constructor', type: 'denied' });
  await socket.subscribe('faq');
});
