import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { signIn } from '../support/owner.ts';
import { printedLogin, type ShopProcess } from '../support/process.ts';
import { shopper } from '../support/shopper.ts';
import { openSocket } from '../support/socket.ts';
import { startOwnPostgres } from '../support/own-postgres.ts';
import { openSite, type Site } from '../support/site.ts';

let postgres: Awaited<ReturnType<typeof startOwnPostgres>>;
let site: Site;
let shop: ShopProcess;
let owner: Awaited<ReturnType<typeof signIn>>;
let id: string;
beforeAll(async () => {
  postgres = await startOwnPostgres();
  site = await openSite(postgres);
  const item = site.square.addItem({ stock: 500 });
  shop = await site.start({ RATE_LIMITS: 'on', TRUST_PROXY: '1' });
  owner = await signIn(shop, printedLogin(shop.output()));
  id = await site.idOf(item);
});
afterAll(() => site.close());

const health = async () => (await shop.api.get('/api/health')).status;

let visitors = 0;
/** Each from an address of their own, so that the limits count them but refuse none. */
function visitor() {
  return shopper(shop, { 'x-forwarded-for': `2001:db8:${(visitors++).toString(16)}::1` });
}

const REQUESTS = {
  page: () => shop.api.get('/shop'),
  items: () => shop.api.get('/api/square/getSquareItems'),
  session: () => owner.get('/api/admin/faq'),
  cart: () => visitor().post('/saveCartToFirestore', { items: [{ product: id, quantity: 1 }] }),
  soldOut: () => visitor().purchase(id, 999),
};

/** Repeats each kind of request, one at a time. Notes every status, and 0 for no reply. */
function startLoad() {
  const seen = new Set<string>();
  let running = true;
  const loops = Object.entries(REQUESTS).map(async ([name, send]) => {
    while (running) {
      const { status } = await send().catch(() => ({ status: 0 }));
      seen.add(`${name} ${status}`);
      await sleep(20);
    }
  });
  async function stop() {
    running = false;
    await Promise.all(loops);
  }
  onTestFinished(stop);
  return { seen: () => [...seen].sort(), stop };
}

const UP = ['cart 200', 'items 200', 'page 200', 'session 200', 'soldOut 409'];
const DOWN = ['cart 503', 'items 503', 'page 503', 'session 503', 'soldOut 503'];

test.for(['fast', 'immediate'] as const)(
  'the shop rides out a restart in %s mode',
  async (mode) => {
    const { square } = site;
    const socket = await openSocket(shop);
    await socket.subscribe('faq');
    const paidMeanwhile = (await visitor().purchase(id).expect(200)).body;
    const abandoned = (await visitor().purchase(id).expect(200)).body;
    const load = startLoad();
    await expect.poll(load.seen).toEqual(UP);

    // The outage catches a job and a checkout in the middle of their calls to Square.
    const gates = [square.gate('searchCatalog'), square.gate('createLink', 'after')];
    await site.sql(`select graphile_worker.add_job('sync_catalog')`);
    const caught = visitor().purchase(id).then();
    await Promise.all(gates.map((gate) => gate.reached));
    await postgres.stop(mode);
    for (const gate of gates) gate.release();

    expect((await caught).status).toBe(503);
    expect(await health()).toBe(503);
    await site.pay(paidMeanwhile.paymentLink)(shop).expect(503);
    await expect.poll(load.seen).toEqual(expect.arrayContaining(DOWN));

    await postgres.resume();
    await expect.poll(health).toBe(200);
    expect(await socket.next()).toEqual({ topic: 'faq', type: 'resync' });
    await load.stop();
    expect(load.seen()).toEqual([...UP, ...DOWN].sort());

    const question = (await visitor().post('/faq', { question: 'Still there?' }).expect(201)).body;
    await owner.patch(`/api/admin/faq/${question.id}`).send({ answer: mode }).expect(200);
    expect(await socket.next()).toMatchObject({ type: 'upsert', question: { answer: mode } });

    await expect.poll(() => site.historyOf(paidMeanwhile.orderToken)).toEqual(['pending', 'paid']);
    await site.outlastHolds();
    await expect.poll(() => site.historyOf(abandoned.orderToken)).toEqual(['pending', 'cancelled']);
    await expect.poll(() => visitor().stock(id)).toBe(500 - square.payments.length);
    await site.outlastJobLocks();
    const unfinished = `select from graphile_worker.jobs where attempts < max_attempts`;
    await expect.poll(() => site.sql(unfinished)).toEqual([]);
  },
);

test('a frozen database gives a 503 and a proper page, and the shop goes on when it thaws', async () => {
  const thaw = await postgres.freeze();
  onTestFinished(thaw);
  const [status, checkout, page] = await Promise.all([
    health(),
    visitor().purchase(id),
    sleep(1000).then(() => shop.api.get('/')),
  ]);
  expect([status, checkout.status, page.status]).toEqual([503, 503, 503]);
  expect(page.text).toContain('<h1>Back soon</h1>');
  thaw();
  await expect.poll(health).toBe(200);
  await visitor().purchase(id).expect(200);
});

test('SIGTERM stops the shop while the database is down', async () => {
  await postgres.stop('fast');
  expect(await health()).toBe(503);
  expect(await shop.stop()).toBe(0);
});
