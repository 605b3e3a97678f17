import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { ALL_TIME } from '../../server/contract/books.ts';
import { completeOrderJob } from '../../server/features/orders/index.ts';
import { catchUp } from '../../server/features/restores/index.ts';
import { fullName } from '../../server/rules/offer.ts';
import { OTHER_LOCATION } from '../support/fake-square/state.ts';
import { openRun } from '../support/launches.ts';
import { buy, TRACKING, trackingOf } from '../support/orders.ts';
import { OWNER } from '../support/owner.ts';
import { ADDRESS, shopper } from '../support/shopper.ts';
import { startLosableShop } from './lost-shop.ts';

type Life = Awaited<ReturnType<typeof startLosableShop>>;

const { signal } = new AbortController();
const stockOf = (life: Life, id: string) => shopper(life.shop).stock(id);
const offer = async ({ owner }: Life, name: string, stock: string, price = '10') =>
  (await owner.create(name, { price, stock })).variants[0]!.id;

async function tryAgain({ shop }: Life) {
  await shop.sql('update restores set ask_at = now()');
  await catchUp(shop.deps, signal);
}

/** And tells Square, as the shop's job does. */
async function ship({ desk, shop }: Life, number: number, tracking = TRACKING) {
  await desk.ship(number, tracking).expect(200);
  const [{ id }] = await shop.sql('select id from orders where number = $1', number);
  await completeOrderJob.run(shop.deps, { orderId: id }, signal);
}

test('what was sold after the backup comes back whole, and stays sold', async () => {
  const life = await startLosableShop();
  const original = await offer(life, 'Original', '1', '400');
  const sticker = await offer(life, 'Sticker', '10');
  await life.owner
    .post('/deals', { name: 'Half', code: 'HALF', kind: 'percent', percent: 50 })
    .expect(201);
  await life.owner.api
    .put('/api/admin/settings/tax')
    .send({ taxRates: [{ state: 'MA', percent: '6.25' }] })
    .expect(200);
  const early = (await shopper(life.shop).purchase(sticker).expect(200)).body;
  await life.backUp();

  life.square.pay(early.paymentLink);
  await shopper(life.shop).order(early.orderToken);
  const sold = await buy(
    life.shop,
    { [original]: 1, [sticker]: 2 },
    { name: 'Zoë', address: { street: '7 Moat Road' } },
    { code: 'HALF', note: 'A gift' },
  );
  const added = await buy(
    life.shop,
    { [sticker]: 1 },
    {},
    { addTo: sold.token, shippingAddress: undefined },
  );
  const keychain = await life.offerSquares(1);
  const last = await buy(life.shop, { [keychain.id]: 1, [await offer(life, 'New print', '3')]: 1 });
  const unpaid = (await shopper(life.shop).purchase(sticker).expect(200)).body;
  const numbers = [1001, sold.number, added.number, last.number];
  const describe = () =>
    Promise.all(
      numbers.map(async (number) => {
        const order = await life.desk.read(number);
        const {
          status,
          subtotal,
          discount,
          shipping,
          tax,
          total,
          buyerName,
          buyerEmail,
          shipTo,
          deals,
          flags,
          addsTo,
        } = order;
        const lines = order.lines.map(({ name, quantity, unitPrice, discount, tax }) => [
          name,
          quantity,
          unitPrice,
          discount,
          tax,
        ]);
        return {
          status,
          subtotal,
          discount,
          shipping,
          tax,
          total,
          buyerName,
          buyerEmail,
          shipTo,
          deals,
          flags,
          addsTo,
          lines,
        };
      }),
    );
  const before = await describe();
  await life.work();
  await life.restore();

  expect(await describe()).toEqual(before);
  expect(before[1]).toMatchObject({
    status: 'paid',
    discount: 21_000,
    shipTo: { street: '7 Moat Road' },
  });
  expect((await life.desk.read(sold.number)).privateNote).toMatch(/left a note/);
  expect((await shopper(life.shop).order(sold.token)).number).toBe(sold.number);
  expect([await stockOf(life, original), await stockOf(life, sticker)]).toEqual([0, 6]);
  expect((await shopper(life.shop).items()).map(({ name, stock }) => [name, stock])).toContainEqual(
    ['Keychain', 0],
  );
  expect(() => life.square.pay(unpaid.paymentLink)).toThrow('deleted');
  expect((await life.read()).recovered.map(({ number }) => number)).toEqual(numbers.slice(1));
  expect(await life.work()).toEqual([]);

  await life.owner
    .post('/restore/answers', { kind: 'parcel', subjects: numbers.map(String), happened: false })
    .expect(200);
  expect(
    (await life.desk.parcels()).map(({ number, otherNumbers }) => [number, ...otherNumbers]),
  ).toEqual([[1001], [sold.number, added.number], [last.number]]);
  expect((await buy(life.shop, { [sticker]: 1 })).number).toBe(1106);
});

test('shipments and refunds are caught up, and what Square cannot know waits for her', async () => {
  const life = await startLosableShop();
  const keychain = await life.offerSquares(10);
  const order = async () => (await buy(life.shop, { [keychain.id]: 2 })).number;
  const [shipped, unheard, whole, part] = [
    await order(),
    await order(),
    await order(),
    await order(),
  ];
  await life.work();
  await life.backUp();

  await ship(life, shipped);
  await life.desk.ship(unheard, trackingOf(2)).expect(200);
  await life.desk.refund(whole, [2], { postage: true });
  await life.desk.refund(part, [1], { restock: true });
  await life.recount();
  await life.work();
  await life.restore();

  expect(await life.desk.read(shipped)).toMatchObject({
    status: 'shipped',
    trackingNumber: TRACKING,
    flags: [],
  });
  expect((await life.desk.read(whole)).status).toBe('refunded');
  expect(await life.desk.parcels()).toEqual([]);
  expect((await life.desk.ship(unheard)).body.code).toBe('MAY_HAVE_LEFT');
  expect((await life.desk.overview()).restore).toEqual({ isCatchingUp: false, questions: 7 });

  // Another tab has said otherwise.
  await life.answer('parcel', unheard, false).expect(200);
  await life.answer('parcel', unheard, true, { trackingNumber: trackingOf(2) }).expect(200);
  expect(await life.desk.read(unheard)).toMatchObject({
    status: 'shipped',
    trackingNumber: trackingOf(2),
  });
  const [refund] = await life.asked('refund');
  const [line] = (await life.desk.read(part)).lines;
  await life.owner.api
    .put(`${life.desk.path(part)}/refunds/${refund.subject}/purpose`)
    .send({ lines: [{ id: line!.id, quantity: 1 }], restock: true })
    .expect(200);
  await life.answer('parcel', part, false).expect(200);
  await life.recount();
  expect((await life.desk.parcels()).map(({ lines }) => lines[0]!.left)).toEqual([1]);
  expect([await stockOf(life, keychain.id), life.square.count(keychain.variationId)]).toEqual([
    3, 3,
  ]);
  expect(life.square.refunds).toHaveLength(2);

  expect(await life.work()).toEqual([]);
  const [first, second] = await life.asked('mail');
  await life.answer('mail', first.subject, false).expect(200);
  await life.answer('mail', second.subject, true).expect(200);
  await life.answer('mail', second.subject, false).expect(200);
  expect(await life.work()).toEqual([first.title]);
});

test('an addition that left with its order is in the same shipment again', async () => {
  const life = await startLosableShop();
  const sticker = await offer(life, 'Sticker', '10');
  await life.backUp();
  const first = await buy(life.shop, { [sticker]: 1 });
  const addTo = { addTo: first.token, shippingAddress: undefined };
  const added = await buy(life.shop, { [sticker]: 2 }, {}, addTo);
  const stranger = await buy(life.shop, { [sticker]: 1 }, { address: { street: '7 Moat Road' } });
  await ship(life, first.number);
  await life.restore();

  for (const { number } of [added, stranger]) {
    await life.answer('parcel', number, true, { trackingNumber: TRACKING }).expect(200);
  }
  const shipmentOf = async ({ number }) => (await life.desk.read(number)).shipments[0]!.id;
  expect(await shipmentOf(added)).toBe(await shipmentOf(first));
  expect(await shipmentOf(stranger)).not.toBe(await shipmentOf(first));
});

test('she is asked about a part refund of an order that has left, and no backup is missed yet', async () => {
  const life = await startLosableShop();
  const { number } = await buy(life.shop, { [(await life.offerSquares(10)).id]: 2 });
  await ship(life, number);
  await life.shop.sql(`update orders set paid_at = paid_at - interval '3 days'`);
  await life.backUp();
  await life.desk.refund(number, [1]);
  await life.restore();
  expect(await life.asked('refund')).toMatchObject([{ title: `Order #${number}` }]);
  expect((await life.desk.overview()).isBackupOld).toBe(false);
});

test('a run takes no orders and refunds nobody until she says how it stands', async () => {
  const life = await startLosableShop();
  const product = (name: string) => life.owner.create(name, { price: '15', stock: '0' });
  const [charm, pin, zine] = [await product('Charm'), await product('Pin'), await product('Zine')];
  const idOf = ({ variants }) => variants[0].id;
  const [cancelled, unchanged] = [
    await openRun(life.owner, charm.id),
    await openRun(life.owner, pin.id),
  ];
  const refunded = await buy(life.shop, { [idOf(charm)]: 1 });
  const mixed = await buy(life.shop, { [idOf(charm)]: 1, [idOf(pin)]: 1 });
  await life.work();
  await life.backUp();

  await cancelled.step('cancel').expect(200);
  const later = await openRun(life.owner, zine.id);
  const delivered = await buy(life.shop, { [idOf(zine)]: 2 });
  const delivery = () => ({ id: randomUUID(), items: [{ product: idOf(zine), quantity: 5 }] });
  await later.step('deliveries', delivery()).expect(200);
  await ship(life, delivered.number);
  await life.work();
  await life.restore();

  expect([await stockOf(life, idOf(charm)), await stockOf(life, idOf(pin))]).toEqual([0, 0]);
  expect((await life.desk.read(refunded.number)).status).toBe('refunded');
  await life.answer('run', unchanged.id, false).expect(200);
  expect(await stockOf(life, idOf(pin))).toBeGreaterThan(0);

  await life.owner.post(`/preorders/${cancelled.id}/cancel`).expect(200);
  expect(await life.work()).toEqual([]);
  const [{ subject }] = await life.asked('refund');
  const [line] = (await life.desk.read(mixed.number)).lines;
  await life.owner.api
    .put(`${life.desk.path(mixed.number)}/refunds/${subject}/purpose`)
    .send({ lines: [{ id: line!.id, quantity: 1 }] })
    .expect(200);
  await life.answer('run', cancelled.id, true).expect(200);
  expect(await life.work()).toEqual([]);
  expect(life.square.refunds).toHaveLength(2);
  expect(await stockOf(life, idOf(charm))).toBe(0);

  expect((await life.asked('parcel')).at(-1).shipment).toEqual({ trackingNumber: TRACKING });
  expect((await life.answer('parcel', delivered.number, true)).body.code).toBe('AWAITS_RUN');
  await life.owner.post(`/preorders/${later.id}/deliveries`, delivery()).expect(200);
  await life.answer('parcel', delivered.number, true).expect(200);
  expect((await life.desk.read(delivered.number)).status).toBe('shipped');
  expect(await stockOf(life, idOf(zine))).toBe(3);
});

test('no fan is mailed again by itself, and one who left stays gone', async () => {
  const life = await startLosableShop();
  const keychain = await life.offerSquares(0);
  await life.owner.api
    .post('/api/admin/fans/import')
    .attach('file', Buffer.from('ann@example.com\nbob@example.com'), 'list.csv')
    .expect(200);
  await life.shop.api
    .post('/api/subscriptions')
    .send({ email: 'ann@example.com', productId: keychain.id })
    .expect(200);
  await life.work();
  const path = `/newsletters/${randomUUID()}`;
  await life.owner.api
    .put(`/api/admin${path}`)
    .send({ subject: 'News', body: 'Hello', productIds: [] })
    .expect(200);
  await life.owner.post(`${path}/send`).expect(200);
  await life.backUp();

  life.square.setCount(keychain.variationId, 5);
  await life.shop.chore('sync_catalog');
  expect(await life.work()).toHaveLength(3);
  await life.owner.post('/fans/unsubscribe', { email: 'bob@example.com' }).expect(200);
  await life.restore();

  expect(await life.work()).toEqual([]);
  expect(await life.asked('newsletter')).toHaveLength(1);
  await life.answer('alert', (await life.asked('alert'))[0].subject, true).expect(200);
  await life.owner.post(`${path}/resume`, {}).expect(200);
  expect(await life.work()).toEqual(['News']);
});

test('it ends every session and reset link, and is her own closed site until Square is connected', async () => {
  const life = await startLosableShop();
  const sticker = await offer(life, 'Sticker', '10');
  await buy(life.shop, { [sticker]: 1 });
  await shopper(life.shop).purchase(sticker).expect(200);
  const { cookie } = life.desk.owner;
  await life.shop.api.post('/api/auth/forgot-password').send({ email: OWNER.email }).expect(200);
  await life.work();
  const hasLink = () => life.shop.sql('select from owner where reset_digest is not null');
  expect(await hasLink()).toHaveLength(1);
  await life.backUp();
  await buy(life.shop, { [sticker]: 2 });
  const { SQUARE_BASE_URL, SQUARE_ACCESS_TOKEN, SQUARE_LOCATION_ID } = life.square.env;
  await life.restore({ SQUARE_BASE_URL });

  await life.shop.api.get('/api/admin/overview').set('cookie', cookie).expect(401);
  expect(await hasLink()).toEqual([]);
  expect(await shopper(life.shop).read('/site')).toMatchObject({
    mode: 'production',
    isPaused: true,
  });
  expect((await shopper(life.shop).items()).map(({ name }) => name)).toEqual(['Sticker']);
  expect((await life.owner.read('/overview/sales')).days.at(-1).orders).toBe(1);
  expect((await shopper(life.shop).purchase(sticker)).body.code).toBe('PAUSED');
  expect((await life.owner.post('/restore/skip')).body.code).toBe('SQUARE_NOT_CONNECTED');
  expect((await life.read()).waitsFor).toBe('square');

  life.square.account.locations.reverse();
  const token = { environment: 'production', accessToken: SQUARE_ACCESS_TOKEN };
  const { locations } = (await life.owner.post('/connections/square/check', token).expect(200))
    .body;
  expect(locations.map(({ id, effects }) => [id, effects[0]])).toEqual([
    [SQUARE_LOCATION_ID, expect.stringContaining('asks Square what has happened')],
    [OTHER_LOCATION, expect.stringContaining('do not come back')],
  ]);

  await life.owner.api
    .put('/api/admin/connections/square')
    .send({
      ...token,
      locationId: SQUARE_LOCATION_ID,
      currentPassword: OWNER.password,
    })
    .expect(200);
  await catchUp(life.shop.deps, signal);
  expect(await stockOf(life, sticker)).toBe(6);
  await shopper(life.shop).purchase(sticker, 1, { shippingAddress: ADDRESS }).expect(200);
});

test('while Square is down the shop stays closed, unless she opens it without asking', async () => {
  const life = await startLosableShop();
  const sticker = await offer(life, 'Sticker', '10');
  await life.backUp();
  const { number } = await buy(life.shop, { [sticker]: 1 });
  const older = await buy(life.shop, { [sticker]: 1 });
  delete life.square.orders.at(-1)!.metadata;

  life.square.fail('getPayment', 503);
  await life.restore();
  expect(await life.read()).toMatchObject({
    state: 'catching_up',
    failure: expect.stringContaining('503'),
  });
  expect((await shopper(life.shop).purchase(sticker)).body.code).toBe('PAUSED');
  life.square.recover();
  const gate = life.square.gate('getPayment');
  const trying = tryAgain(life);
  await gate.reached;
  expect.soft((await life.owner.post('/restore/skip')).body.code).toBe('SQUARE_IS_ANSWERING');
  gate.release();
  await trying;
  expect(await life.work()).toEqual([]);
  expect((await life.desk.read(number)).status).toBe('paid');
  expect(await life.asked('order')).toMatchObject([{ subject: String(older.number) }]);

  life.square.fail('searchOrders', 503);
  await life.restore();
  await life.owner.post('/restore/skip').expect(200);
  expect((await buy(life.shop, { [sticker]: 1 })).number).toBe(number + 10_001);
});

test("an order that is yet to be recovered is not taken for the till's", async () => {
  const life = await startLosableShop();
  const { id: product } = await life.offerSquares(20);
  const items = [{ product, quantity: 5 }];
  const event = (await life.owner.post('/events', { name: 'Con', items }).expect(201)).body;
  await life.backUp();
  const { number, total } = await buy(life.shop, { [product]: 2 });
  await ship(life, number);

  life.square.fail('searchOrders', 503);
  await life.restore();
  life.square.recover();
  await life.owner.post(`/events/${event.id}/refresh`).expect(502);
  await tryAgain(life);
  expect((await life.owner.read('/books', ALL_TIME)).income).toBe(total);
});

test('a run whose product is lost too can deliver each of its variants', async () => {
  const life = await startLosableShop();
  await life.backUp();
  const sizes = ['S', 'M'].map((name) => ({ name, price: '9', tracked: true, stock: '0' }));
  const { id, variants } = await life.owner.create('Shirt', {}, { variants: sizes });
  const run = await openRun(life.owner, id);
  for (const variant of variants) await buy(life.shop, { [variant.id]: 1 });
  await life.restore();

  const items = variants.map((variant) => ({ product: variant.id, quantity: 1 }));
  await life.owner.post(`/preorders/${run.id}/deliveries`, { id: randomUUID(), items }).expect(200);
  for (const number of [1001, 1002]) await life.answer('parcel', number, false).expect(200);
  expect((await life.desk.parcels()).map(({ lines }) => lines.map(fullName))).toEqual([
    ['Shirt (S)'],
    ['Shirt (M)'],
  ]);
});

test('a second restore reopens a run that the first closed, and repeats no number', async () => {
  const life = await startLosableShop();
  const charm = await life.owner.create('Charm', { price: '15', stock: '0' });
  const run = await openRun(life.owner, charm.id);
  const { number } = await buy(life.shop, { [await offer(life, 'Sticker', '9')]: 1 });
  await ship(life, number);
  await life.backUp();
  await life.restore();
  await life.backUp();
  async function replace() {
    const lines = (await life.desk.read(number)).lines.map(({ id }) => ({ id, quantity: 1 }));
    await life.owner.post(`/orders/${number}/replacement`, { id: randomUUID(), lines }).expect(200);
    return (await life.shop.sql('select max(number) from orders'))[0].max;
  }
  await life.restore();
  const lost = await replace();
  await life.restore();

  expect.soft(await replace()).toBeGreaterThan(lost);
  await life.answer('run', run.id, false).expect(200);
  expect(await stockOf(life, charm.variants[0]!.id)).toBeGreaterThan(0);
});

test('a backup from before Square was connected catches up when she connects it', async () => {
  const life = await startLosableShop();
  const { SQUARE_BASE_URL, SQUARE_ACCESS_TOKEN, SQUARE_LOCATION_ID } = life.square.env;
  const original = await offer(life, 'Original', '1', '400');
  await life.shop.sql('delete from syncs');
  await life.backUp();
  const { number } = await buy(life.shop, { [original]: 1 });
  await life.restore({ SQUARE_BASE_URL });

  await life.owner.api
    .put('/api/admin/connections/square')
    .send({
      environment: 'production',
      accessToken: SQUARE_ACCESS_TOKEN,
      locationId: SQUARE_LOCATION_ID,
      currentPassword: OWNER.password,
    })
    .expect(200);
  await catchUp(life.shop.deps, signal);
  expect(await stockOf(life, original)).toBe(0);
  expect((await life.desk.read(number)).status).toBe('paid');
});
