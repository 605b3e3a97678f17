// Square's counts outlive the server, so nothing that they have had may be sent to them again.
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { openRun } from '../support/launches.ts';
import { buy } from '../support/orders.ts';
import { shopper } from '../support/shopper.ts';
import { startLosableShop } from './lost-shop.ts';

type Life = Awaited<ReturnType<typeof startLosableShop>>;

/** What the shop offers, and what Square counts. */
async function countsOf(life: Life, { id, variationId }: { id: string; variationId: string }) {
  await life.recount();
  return [await shopper(life.shop).stock(id), life.square.count(variationId)];
}

test('an order that was paid and refunded after the backup gives nothing back again', async () => {
  const life = await startLosableShop();
  const [original, charm] = [await life.offerSquares(1), await life.offerSquares(0, 'Charm')];
  const run = await openRun(life.owner, charm.productId);
  await life.backUp();

  const { number } = await buy(life.shop, { [original.id]: 1 });
  await life.desk.refund(number, [1], { postage: true, restock: true });
  await life.recount();
  const resold = await buy(life.shop, { [original.id]: 1 });
  await buy(life.shop, { [charm.id]: 2 });
  await run.step('cancel').expect(200);
  await life.work();
  await life.recount();
  await life.restore();

  expect(await countsOf(life, original)).toEqual([0, 0]);
  expect(await countsOf(life, charm)).toEqual([0, 0]);
  expect((await life.desk.read(resold.number)).flags).toEqual([]);
});

test('a delivery that she records again is counted once, and a new one in full', async () => {
  const life = await startLosableShop();
  async function offer(name: string) {
    const item = await life.offerSquares(0, name);
    const { id: runId } = await openRun(life.owner, item.productId);
    const items = [{ product: item.id, quantity: 5 }];
    const deliver = () =>
      life.owner.post(`/preorders/${runId}/deliveries`, { id: randomUUID(), items }).expect(200);
    return { ...item, runId, deliver };
  }
  const all = [await offer('Ordered early'), await offer('Ordered late'), await offer('Not here')];
  const [early, late, awaited] = all;
  await buy(life.shop, { [early!.id]: 2, [awaited!.id]: 2 });
  await life.backUp();

  await buy(life.shop, { [late!.id]: 2 });
  await early!.deliver();
  await late!.deliver();
  await life.recount();
  await buy(life.shop, { [early!.id]: 1 });
  await life.restore();

  const counts = [];
  for (const item of all) {
    await item.deliver();
    await life.answer('run', item.runId, true).expect(200);
    counts.push(await countsOf(life, item));
  }
  expect(counts).toEqual([
    [2, 2],
    [3, 3],
    [3, 3],
  ]);
});

/** She says that the order's refund was for one unit, and restocks it. */
async function restockOneOf({ desk, owner }: Life, number: number) {
  const { lines, refunds } = await desk.read(number);
  await owner.api
    .put(`${desk.path(number)}/refunds/${refunds[0]!.id}/purpose`)
    .send({ lines: [{ id: lines[0]!.id, quantity: 1 }], restock: true })
    .expect(200);
}

test('a refund that she explains again is restocked once', async () => {
  const life = await startLosableShop();
  const keychain = await life.offerSquares(5);
  const { number, payment } = await buy(life.shop, { [keychain.id]: 2 });
  life.square.refund(payment, 1200);
  await life.work();
  await life.recount();
  await life.backUp();
  async function explain() {
    await restockOneOf(life, number);
    return countsOf(life, keychain);
  }
  expect(await explain()).toEqual([4, 4]);
  await life.restore();
  expect(await explain()).toEqual([4, 4]);
});

test.for(['the refund', 'her answer'])(
  'a unit that was restocked in Square too is there once, from a backup before %s',
  async (moment) => {
    const life = await startLosableShop();
    const keychain = await life.offerSquares(5);
    const { number, payment } = await buy(life.shop, { [keychain.id]: 2 });
    await life.recount();
    if (moment === 'the refund') await life.backUp();
    life.square.refund(payment, 1200);
    const sale = life.square.orders.find(({ id }) => id === payment.order_id)!;
    const line_items = [{ ...sale.line_items[0]!, quantity: '1' }];
    life.square.tillReturn({ ...sale, line_items }, { restock: true });
    await life.work();
    if (moment === 'her answer') await life.backUp();
    async function explain() {
      await restockOneOf(life, number);
      await life.shop.chore('read_till');
      return countsOf(life, keychain);
    }
    expect(await explain()).toEqual([4, 4]);
    await life.restore();
    expect(await explain()).toEqual([4, 4]);
  },
);

test('a product that was sent to Square after the backup is on sale once', async () => {
  const life = await startLosableShop();
  await life.offerSquares(3);
  await life.owner.create('Keychain', { stock: '2' });
  const { id } = await life.owner.create('Original', { price: '400', stock: '1' });
  await life.backUp();
  await life.owner.post('/products/send-to-square', { ids: [id] }).expect(202);
  await life.shop.chore('send_products');
  await life.recount();
  await life.restore();

  const onSale = async () =>
    (await shopper(life.shop).items()).map(({ name, stock }) => `${stock} ${name}`).sort();
  const expected = ['1 Original', '2 Keychain', '3 Keychain'];
  expect(await onSale()).toEqual(expected);
  expect(await life.asked('twin')).toMatchObject([{ subject: id }]);

  const { twins } = await life.owner.read('/twins');
  const { squareId } = twins.find(({ ownId }) => ownId === id);
  await life.owner.post('/twins', { ownId: id, squareId, count: 'square' }).expect(200);
  await life.answer('twin', id, false).expect(200);
  expect(await onSale()).toEqual(expected);
});

test("an event's missing units leave Square's count once", async () => {
  const life = await startLosableShop();
  const keychain = await life.offerSquares(10);
  const id = randomUUID();
  const items = (quantity: number) => [{ product: keychain.id, quantity }];
  await life.owner.post('/events', { id, name: 'Con', items: items(6) }).expect(201);
  await life.owner.post(`/events/${id}/end`, { items: items(4) }).expect(200);
  await life.backUp();
  async function settle() {
    await life.owner.post(`/events/${id}/settle`).expect(200);
    return countsOf(life, keychain);
  }
  expect(await settle()).toEqual([8, 8]);
  await life.restore();
  expect(await settle()).toEqual([8, 8]);

  const correction = { items: items(3) };
  await life.owner.api.put(`/api/admin/events/${id}/came-home`).send(correction).expect(200);
  expect(await settle()).toEqual([7, 7]);
});
