import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { completeOrderJob } from '../../server/features/orders/fulfilment/ship.ts';
import { restockSquare } from '../../server/features/orders/refunds/restock.ts';
import { buy, type OrderDesk, orderDesk } from '../support/orders.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let shop: SquareShop;
let square: SquareShop['square'];
let desk: OrderDesk;
beforeAll(async () => {
  shop = await startSquareShop();
  square = shop.square;
  desk = await orderDesk(shop);
});
beforeEach(() => shop.reset());
afterAll(() => shop.close());

/** Three of five are sold. */
async function sale() {
  const { id, variationId } = await shop.offer({ stock: 5 });
  const order = await buy(shop, { [id]: 3 });
  const { id: orderId } = await shop.stored(order.token);
  return {
    ...order,
    variationId,
    complete: () => completeOrderJob.run(shop.deps, { orderId }, new AbortController().signal),
    /** Square's count and what is on sale here, once the background work is done. */
    async counts() {
      await shop.sync();
      await Promise.all([restockSquare(shop.deps), restockSquare(shop.deps)]);
      await shop.sync();
      return { square: square.count(variationId), here: await shop.stock(id) };
    },
  };
}

test("reaches Square's count once, and a second restock of the same units is refused", async () => {
  const order = await sale();
  await desk.refund(order.number, [2], { restock: true });
  expect(await order.counts()).toEqual({ square: 4, here: 4 });
  expect((await desk.refund(order.number, [2], { restock: true })).status).toBe(409);
  expect(await order.counts()).toEqual({ square: 4, here: 4 });
  expect((await desk.read(order.number)).refunds).toMatchObject([{ restock: 'done' }]);
});

test.each(['drop', 'drop-after'] as const)('survives a %s that lasts for days', async (fault) => {
  const order = await sale();
  await desk.refund(order.number, [2], { restock: true });
  square.fail('changeCounts', fault);
  await shop.sync();
  await restockSquare(shop.deps);
  expect((await desk.read(order.number)).refunds).toMatchObject([{ restock: 'waiting' }]);

  square.recover();
  square.forgetIdempotencyKeys();
  await shop.sql(`update refund_lines set restock_sent_at = now() - interval '2 days'`);
  expect(await order.counts()).toEqual({ square: 4, here: 4 });
});

test('adds nothing for a refund that is pending or was not to be restocked', async () => {
  const order = await sale();
  await desk.refund(order.number, [1]);
  square.settings.refundStatus = 'PENDING';
  await desk.refund(order.number, [1], { restock: true });
  expect(await order.counts()).toEqual({ square: 2, here: 2 });
});

test('waits for the shipment when Square counts a sale only then', async () => {
  Object.assign(square.settings, { countTiming: 'completion', transactionId: 'none' });
  const order = await sale();
  await desk.refund(order.number, [1], { restock: true });
  expect(await order.counts()).toEqual({ square: 5, here: 2 });

  await desk.ship(order.number).expect(200);
  await order.complete();
  expect(await order.counts()).toEqual({ square: 3, here: 3 });
});

test.each(['payment', 'completion'] as const)(
  'brings a whole unshipped order back when Square counts at %s, without naming the sale',
  async (countTiming) => {
    Object.assign(square.settings, { countTiming, transactionId: 'none' });
    const order = await sale();
    await desk.refund(order.number, [3], { postage: true, restock: true });
    expect((await order.counts()).here).toBeLessThanOrEqual(2);

    await order.complete();
    expect(square.order(order.link).fulfillments).toMatchObject([{ state: 'CANCELED' }]);
    // Long enough ago for Square's count to have settled.
    square.order(order.link).closed_at = new Date(Date.now() - 120_000).toISOString();
    expect(await order.counts()).toEqual({ square: 5, here: 5 });
  },
);

test('adds nothing after the owner has counted the shelf again', async () => {
  const order = await sale();
  await desk.refund(order.number, [2], { restock: true });
  square.recount(order.variationId, 4);
  expect(await order.counts()).toEqual({ square: 4, here: 4 });
});
