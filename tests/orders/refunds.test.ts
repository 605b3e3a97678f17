import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { pollRefunds, sweepRefunds } from '../../server/features/orders/refunds/sweep.ts';
import { buy, type OrderDesk, orderDesk } from '../support/orders.ts';
import { startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let shop: SquareShop;
let square: SquareShop['square'];
let desk: OrderDesk;
let poster: string;
let sticker: string;
beforeAll(async () => {
  shop = await startSquareShop();
  square = shop.square;
  desk = await orderDesk(shop);
  const taxes = [square.addTax(10)];
  poster = (await shop.offer({ name: 'Poster', price: 3000, taxes })).id;
  sticker = (await shop.offer({ name: 'Sticker', price: 100, taxes })).id;
});
beforeEach(() => shop.reset());
afterAll(() => shop.close());

const buyUsual = () => buy(shop, { [poster]: 1, [sticker]: 2 });
const refundsOf = ({ payment }: { payment: { id: string } }) =>
  square.refunds.filter(({ payment_id }) => payment_id === payment.id);
const amountsOf = (order: { payment: { id: string } }) =>
  refundsOf(order).map(({ amount_money }) => amount_money.amount);

async function sweep() {
  await shop.sql('update refunds set check_at = now() where check_at is not null');
  await sweepRefunds(shop.deps);
}

test('refunds lines with their tax, then postage, then the rest, to the cent', async () => {
  const order = await buyUsual();
  const { shipping } = await desk.read(order.number);
  const first = await desk.refund(order.number, [0, 1]);
  expect(first.body).toMatchObject({
    status: 'paid',
    refunded: 110,
    refunds: [{ status: 'completed', amount: 110, tax: 10, shipping: 0 }],
  });
  await desk.refund(order.number, [], { postage: true });
  expect((await desk.refund(order.number, [], { postage: true })).status).toBe(409);
  const last = await desk.refund(order.number, [1, 1]);

  expect(last.body).toMatchObject({ status: 'refunded', refunded: order.total });
  expect(amountsOf(order)).toEqual([110, shipping, 3410]);
  expect(await order.page()).toMatchObject({
    status: 'refunded',
    refunds: [110, shipping, 3410].map((amount) => ({ amount, pending: false })),
  });
});

describe('never refunds twice', () => {
  test('when both stickers are refunded again, though the poster leaves money to take', async () => {
    const order = await buyUsual();
    await desk.refund(order.number, [0, 2]);
    const again = await desk.refund(order.number, [0, 2]);
    expect([again.status, again.body.error]).toEqual([409, 'Sticker is already refunded']);
    expect(amountsOf(order)).toEqual([220]);
  });

  test('on a double click', async () => {
    const order = await buyUsual();
    const form = await desk.refundForm(order.number, [0, 1]);
    const replies = await Promise.all([1, 2, 3].map(() => desk.sendRefund(order.number, form)));
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(amountsOf(order)).toEqual([110]);
    expect(square.calls('refund')).toMatchObject([{ body: { idempotency_key: form.id } }]);
  });

  test('from two tabs that each refund one of two stickers', async () => {
    const order = await buyUsual();
    const forms = await Promise.all([1, 2].map(() => desk.refundForm(order.number, [0, 1])));
    const replies = await Promise.all(forms.map((form) => desk.sendRefund(order.number, form)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(amountsOf(order)).toEqual([110]);
  });

  test("when Square's reply is lost, even if Square then forgets the key", async () => {
    const order = await buyUsual();
    square.fail('refund', 'drop-after');
    const { body } = await desk.refund(order.number, [0, 2]);
    expect(body).toMatchObject({
      refunded: 0,
      refunding: true,
      refunds: [{ status: 'requested' }],
    });

    square.recover();
    square.forgetIdempotencyKeys();
    await sweep();
    expect(await desk.read(order.number)).toMatchObject({
      refunded: 220,
      refunds: [{ status: 'completed', external: false }],
    });
    expect(amountsOf(order)).toEqual([220]);
  });

  test('when the dashboard has just refunded, and no webhook said so', async () => {
    const order = await buyUsual();
    const form = await desk.refundForm(order.number, [0, 2]);
    square.refund(order.payment, 220);
    await desk.sendRefund(order.number, form).expect(409);
    expect(amountsOf(order)).toEqual([220]);
    expect(await desk.read(order.number)).toMatchObject({ refunded: 220 });
  });
});

test('a refund that never reached Square keeps its claim, and is sent later', async () => {
  const order = await buyUsual();
  square.fail('refund', 'drop');
  await desk.refund(order.number, [0, 2]);
  expect((await desk.refund(order.number, [0, 2])).status).toBe(409);
  await expect(sweep()).rejects.toThrow('no answer');
  expect(await shop.sql('select service from outages')).toEqual([{ service: 'Square refunds' }]);

  square.recover();
  await Promise.all([sweep(), sweepRefunds(shop.deps)]);
  expect(amountsOf(order)).toEqual([220]);
  expect(await desk.read(order.number)).toMatchObject({ refunded: 220, refunding: false });
});

test('records nothing while Square is down', async () => {
  const order = await buyUsual();
  square.fail('*', 503);
  const { status, body } = await desk.refund(order.number, [1]);
  expect([status, body.error]).toEqual([502, 'Square is not answering, so nothing was refunded']);
  expect((await desk.read(order.number)).refunds).toEqual([]);
});

test('a pending refund counts only once it completes, but stops the order from shipping', async () => {
  const order = await buyUsual();
  square.settings.refundStatus = 'PENDING';
  const { body } = await desk.refund(order.number, [1, 2], { postage: true });
  expect(body).toMatchObject({ status: 'paid', refunded: 0, refunding: true });
  expect((await order.page()).refunds).toMatchObject([{ amount: order.total, pending: true }]);
  await desk.ship(order.number).expect(409);
  const { orders } = (await desk.owner.get('/api/admin/orders')).body;
  expect(orders.slice(0, 2)).toMatchObject([{ refunding: true }, { refunding: false }]);

  square.settleRefund(refundsOf(order)[0]!);
  await sweep();
  expect(await desk.read(order.number)).toMatchObject({
    status: 'refunded',
    refunded: order.total,
  });
});

test.each(['REJECTED', 'refused'] as const)(
  'a refund that is %s flags the order, and can be made again',
  async (ending) => {
    const order = await buyUsual();
    square.settings.refundStatus = 'PENDING';
    if (ending === 'refused') square.fail('refund', 400, 1);
    await desk.refund(order.number, [0, 2]);
    if (ending !== 'refused') square.settleRefund(refundsOf(order)[0]!, ending);
    await sweep();
    expect(await desk.read(order.number)).toMatchObject({
      refunded: 0,
      flags: ['refund_failed'],
      refunds: [{ status: 'failed' }],
    });
    expect((await order.page()).refunds).toEqual([]);

    shop.reset();
    expect((await desk.refund(order.number, [0, 2])).body.refunded).toBe(220);
  },
);

test("polling finds the dashboard's refunds once, and the last refund takes only what is left", async () => {
  const [order, other] = [await buyUsual(), await buyUsual()];
  square.settings.pageSize = 2;
  square.refund(order.payment, 1000);
  square.refund(other.payment, other.total);
  await Promise.all([pollRefunds(shop.deps), pollRefunds(shop.deps)]);
  await pollRefunds(shop.deps);
  expect(await desk.read(other.number)).toMatchObject({
    status: 'refunded',
    refunds: [{ tax: 320 }],
  });
  expect(await desk.read(order.number)).toMatchObject({
    refunded: 1000,
    refunds: [{ external: true, tax: Math.round((320 * 1000) / order.total) }],
  });

  await desk.refund(order.number, [1, 2], { postage: true });
  const { status, refunds } = await desk.read(order.number);
  expect(amountsOf(order)).toEqual([1000, order.total - 1000]);
  expect([status, refunds[0]!.tax + refunds[1]!.tax]).toEqual(['refunded', 320]);
});

test('never gives back more than the owner agreed to, when an earlier refund fails meanwhile', async () => {
  const order = await buyUsual();
  square.settings.refundStatus = 'PENDING';
  const earlier = square.refund(order.payment, order.total - 500);
  await pollRefunds(shop.deps);
  const form = await desk.refundForm(order.number, [1], { amount: 500 });
  square.settleRefund(earlier, 'REJECTED');

  const { body } = await desk.sendRefund(order.number, form).expect(409);
  expect(body.error).toContain('$33.00');
  expect(refundsOf(order)).toEqual([earlier]);
});

test('refuses bad requests, and stores nothing', async () => {
  const [order, other] = [await buyUsual(), await buyUsual()];
  const used = await desk.refundForm(other.number, [0, 1]);
  await desk.sendRefund(other.number, used).expect(200);
  const form = await desk.refundForm(order.number, [0, 1]);
  const line = form.lines[0]!;
  for (const [change, status] of [
    [{ id: 'one' }, 400],
    [{ id: used.id }, 409],
    [{ lines: [] }, 400],
    [{ lines: used.lines }, 400],
    [{ lines: [line, line] }, 400],
    [{ lines: [{ ...line, quantity: -1 }] }, 400],
    [{ lines: [{ ...line, quantity: 0.5 }] }, 400],
    [{ lines: [{ ...line, quantity: 3 }] }, 409],
    [{ refundsSeen: undefined }, 400],
  ] as const) {
    await desk.sendRefund(order.number, { ...form, ...change }).expect(status);
  }
  const unpaid = await shop.stored((await shop.hold(poster)).token);
  await desk.sendRefund(unpaid.number, { ...form, id: randomUUID() }).expect(409);
  await desk.sendRefund(999_999, form).expect(404);
  await shop.api.post(`/api/admin/orders/${order.number}/refunds`).send(form).expect(401);
  expect((await desk.read(order.number)).refunds).toEqual([]);
  expect(amountsOf(order)).toEqual([]);
});

test('a demo order is refunded and restocked once, and only when asked', async () => {
  const demo = await startShop({ background: false });
  onTestFinished(() => demo.close());
  const [buyer, demoDesk] = [shopper(demo), await orderDesk(demo)];
  const { id, stock } = await buyer.product('unbothered-slime');
  const { orderToken } = (await buyer.purchase(id, 3).expect(200)).body;
  const { number } = (await buyer.demoPay(orderToken).expect(200)).body;

  await demoDesk.refund(number, [1]);
  expect(await buyer.stock(id)).toBe(stock - 3);
  const { body } = await demoDesk.refund(number, [2], { restock: true });
  expect(body).toMatchObject({ refunded: 1200, refunds: [{ restock: 'no' }, { restock: 'done' }] });
  expect((await demoDesk.refund(number, [2], { restock: true })).status).toBe(409);
  expect(await buyer.stock(id)).toBe(stock - 1);
});
