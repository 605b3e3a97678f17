import { afterAll, beforeAll, expect, test } from 'vitest';
import { OWNER, signIn } from '../support/owner.ts';
import type { ShopProcess } from '../support/process.ts';
import { shopper } from '../support/shopper.ts';
import { openSocket } from '../support/socket.ts';
import { openSite, type Site } from '../support/site.ts';

let site: Site;
let one: ShopProcess;
let other: ShopProcess;
let scarce: string;
let plentiful: string;
beforeAll(async () => {
  site = await openSite();
  const items = [site.square.addItem({ stock: 5 }), site.square.addItem({ stock: 50 })] as const;
  [one, other] = await Promise.all([site.start(), site.start()]);
  [scarce, plentiful] = await Promise.all([site.idOf(items[0]), site.idOf(items[1])]);
});
afterAll(() => site.close());

const inTurn = (turn: number) => (turn % 2 ? one : other);
const stockOnBoth = (id: string) => Promise.all([one, other].map((at) => shopper(at).stock(id)));

test('a login on one works on the other, and ends on both', async () => {
  const { cookie } = await signIn(one);
  const me = await other.api.get('/api/auth/me').set({ cookie });
  expect(me.body.user.email).toBe(OWNER.email);
  await other.api.post('/api/auth/logout').set({ cookie }).expect(200);
  await one.api.get('/api/admin/faq').set({ cookie }).expect(401);
});

test("one's cart token fills a cart on the other", async () => {
  const buyer = shopper(one);
  const { token } = (await buyer.post('/auth/generateToken')).body;
  await shopper(other)
    .post('/addToCart', { cartId: buyer.cartId, productId: plentiful, quantity: 2 })
    .auth(token, { type: 'bearer' })
    .expect(200);
  expect(await buyer.cart()).toEqual([{ product: plentiful, quantity: 2 }]);
});

test('an answer given on one reaches a socket on the other', async () => {
  const socket = await openSocket(other);
  await socket.subscribe('faq');
  const { id } = (await other.api.post('/api/faq').send({ question: 'Who is there?' })).body;
  const owner = await signIn(one);
  await owner.patch(`/api/admin/faq/${id}`).send({ answer: 'Both of us' }).expect(200);
  expect(await socket.next()).toMatchObject({ question: { id, answer: 'Both of us' } });
});

test('40 buyers split across both pay for exactly 5 units', async () => {
  expect(await stockOnBoth(scarce)).toEqual([5, 5]);
  const replies = await Promise.all(
    Array.from({ length: 40 }, (_, turn) => shopper(inTurn(turn)).purchase(scarce)),
  );
  const winners = replies.filter(({ status }) => status === 200);
  expect(winners).toHaveLength(5);
  expect(replies.filter(({ status }) => status === 409)).toHaveLength(35);
  expect(site.square.links).toHaveLength(5);

  await Promise.all(
    winners.map(({ body }, turn) => site.pay(body.paymentLink)(inTurn(turn)).expect(200)),
  );
  const sold = `select status, sum(quantity)::int as units
    from orders join order_lines on order_id = orders.id where variant_id = $1 group by status`;
  await expect.poll(() => site.sql(sold, scarce)).toEqual([{ status: 'paid', units: 5 }]);
  await expect.poll(() => stockOnBoth(scarce)).toEqual([0, 0]);
});

test('one webhook sent to both at once has one effect', async () => {
  const { body } = await shopper(one).purchase(plentiful).expect(200);
  const events = async () => (await site.sql('select from webhook_events')).length;
  const before = await events();

  // The lock lines both copies up at the same statement.
  const lock = await site.blockWrites('webhook_events');
  const deliver = site.pay(body.paymentLink);
  const deliveries = Promise.all([one, other].map((copy) => deliver(copy).expect(200)));
  await lock.reached('insert into "webhook_events"', 2);
  lock.release();
  await deliveries;

  expect(await events()).toBe(before + 1);
  await expect.poll(() => site.sql('select from graphile_worker.jobs')).toEqual([]);
  expect(await site.historyOf(body.orderToken)).toEqual(['pending', 'paid']);
  await expect.poll(() => stockOnBoth(plentiful)).toEqual([49, 49]);
});

// Last, since it locks this address out.
test('wrong passwords count against one limit', async () => {
  const { answer, email } = OWNER;
  const asked = await one.api.post('/api/auth/check-secret-answer').send({ answer });
  const cookie = asked.get('Set-Cookie')![0]!.split(';')[0]!;
  const guesses = await Promise.all(
    Array.from({ length: 12 }, (_, turn) =>
      inTurn(turn).api.post('/api/auth/login').set({ cookie }).send({ email, password: 'a guess' }),
    ),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
});
