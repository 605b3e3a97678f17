import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { shopper } from '../support/shopper.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let shop: SquareShop;
let square: SquareShop['square'];
beforeAll(async () => {
  shop = await startSquareShop();
  square = shop.square;
});
beforeEach(() => shop.reset());
afterAll(() => shop.close());

const times = <Result>(count: number, start: (index: number) => PromiseLike<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => start(index)));

function tally(outcomes: unknown[]) {
  const counts: Record<string, number> = {};
  for (const outcome of outcomes.map(String)) counts[outcome] = (counts[outcome] ?? 0) + 1;
  return counts;
}

/** The order's status after paying, or the refusal. */
async function buy(id: string, quantity = 1) {
  const buyer = shopper(shop);
  const { status, body } = await buyer.purchase(id, quantity);
  if (status !== 200) return `${status} ${body.error}`;
  square.pay(body.paymentLink);
  return (await buyer.order(body.orderToken)).status;
}

describe('a crowd', () => {
  const FIVE_SOLD = { paid: 5, '409 Goblin sticker is out of stock': 35 };

  test('of two who each want two of three gets one link', async () => {
    const { id } = await shop.offer({ stock: 3 });
    const outcomes = tally(await times(2, () => buy(id, 2)));
    expect(outcomes).toEqual({ paid: 1, '409 Only 1 of Goblin sticker left in stock': 1 });
    expect(square.calls('createLink')).toHaveLength(1);
  });

  test('of 40 at once buys exactly the five that there are', async () => {
    const { id, variationId } = await shop.offer({ stock: 5 });
    expect(tally(await times(40, () => buy(id)))).toEqual(FIVE_SOLD);
    expect(square.count(variationId)).toBe(0);
  });

  test('of 40 in waves, with syncs between and lagging counts, buys five too', async () => {
    square.settings.countTiming = 'manual';
    const { id } = await shop.offer({ stock: 5 });
    const outcomes = [];
    for (const size of [2, 2, 4, 8, 8, 16]) {
      const [wave] = await Promise.all([times(size, () => buy(id)), shop.sync()]);
      outcomes.push(...wave);
      if (size === 8) square.countSales();
    }
    expect(tally(outcomes)).toEqual(FIVE_SOLD);
  });

  test('of 40 is served in full on ten connections when there is plenty', async () => {
    const { id } = await shop.offer({ stock: 100 });
    expect(shop.deps.db.$client.options.max).toBe(10);
    expect(tally(await times(40, () => buy(id)))).toEqual({ paid: 40 });
    await shop.sync();
    expect(await shop.stock(id)).toBe(60);
  });

  test('whose carts list the same things in opposite orders is served in full', async () => {
    const offers = await times(3, () => shop.offer({ stock: 20 }));
    const items = offers.map(({ id }) => ({ product: id, quantity: 1 }));
    const replies = await times(20, (n) =>
      shopper(shop).checkOut(n % 2 ? items : items.toReversed()),
    );
    expect(tally(replies.map(({ status }) => status))).toEqual({ 200: 20 });
  });
});

describe('one buyer', () => {
  test('who clicks five times gets one order and one link, even for the last unit', async () => {
    const { id } = await shop.offer({ stock: 1 });
    const buyer = shopper(shop);
    const before = square.links.length;
    const replies = await times(5, () => buyer.purchase(id).expect(200));
    expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
    expect(square.links.slice(before)).toMatchObject([{ deleted: false }]);
  });

  test('who checks out differently in several tabs is left with one hold and one link', async () => {
    const { id } = await shop.offer({ stock: 9 });
    const buyer = shopper(shop);
    const before = square.links.length;
    await times(6, (n) => buyer.purchase(id, 1 + (n % 3)));

    const { checkout } = await buyer.read('/checkout/pending', { cartId: buyer.cartId });
    const payable = square.links.slice(before).filter(({ deleted }) => !deleted);
    expect(payable).toMatchObject([{ url: checkout.paymentLink }]);
    expect(await shop.stock(id)).toBe(9 - checkout.items[0].quantity);
  });
});

describe('no deadlock', () => {
  const WAITING = `select from pg_stat_activity
    where datname = current_database() and wait_event_type = 'Lock'`;

  /** Lines the steps up behind a locked row, and lets them go together. */
  async function behind(row: string, id: string, ...steps: (() => PromiseLike<unknown>)[]) {
    const blocker = await shop.deps.db.$client.connect();
    const running = [];
    try {
      await blocker.query('begin');
      await blocker.query(`select from ${row} = $1 for no key update`, [id]);
      for (const step of steps) {
        running.push(Promise.resolve(step()));
        await expect.poll(() => shop.sql(WAITING)).toHaveLength(running.length);
      }
    } finally {
      await blocker.query('rollback');
      blocker.release();
    }
    await Promise.all(running);
  }

  test('between a checkout and a sync that changes its product', async () => {
    const { id, itemId } = await shop.offer({ stock: 2 });
    square.editItem(itemId, (item) => (item.item_data.name = 'Renamed'));
    await behind('variants where id', id, shop.sync, () => shop.hold(id));
    expect(await shop.stock(id)).toBe(1);
  });

  test('between a payment and a checkout that Square refuses', async () => {
    const { id, itemId } = await shop.offer({ stock: 2 });
    const { token, link } = await shop.hold(id);
    square.pay(link);
    const gate = square.gate('createLink');
    const refused = Promise.resolve(shopper(shop).purchase(id).expect(502));
    await gate.reached;
    square.remove(itemId);
    const refuse = () => (gate.release(), refused);
    await behind('variants where id', id, refuse, () => shop.poll(token));
    expect((await shop.stored(token)).status).toBe('paid');
  });

  test('between a payment and the clearing of its cart', async () => {
    const [a, b] = [await shop.offer(), await shop.offer()];
    const buyer = shopper(shop);
    for (const { id } of [a, b]) await buyer.add(id);
    const { body } = await buyer.checkOut((await buyer.cart()).toReversed()).expect(200);
    square.pay(body.paymentLink.url);
    const clear = () => buyer.post('/saveCartToFirestore', { items: [] }).expect(200);
    await behind('cart_items where variant_id', b.id, () => shop.poll(body.orderToken), clear);
    expect((await shop.stored(body.orderToken)).status).toBe('paid');
  });
});
