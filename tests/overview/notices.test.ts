import { afterAll, expect, onTestFinished, test } from 'vitest';
import { buy, orderDesk } from '../support/orders.ts';
import { shopper } from '../support/shopper.ts';
import { startSmtp } from '../support/smtp.ts';
import { startSquareShop } from '../support/square-shop.ts';

const smtp = await startSmtp();
afterAll(smtp.close);

async function open(options?: Parameters<typeof startSquareShop>[0]) {
  const shop = await startSquareShop(options);
  onTestFinished(shop.close);
  const desk = await orderDesk(shop);
  const { id } = await shop.offer();
  return {
    shop,
    desk,
    id,
    titles: async () => (await desk.overview()).troubles.map(({ title }) => title),
  };
}

test('one refused address names its order, until she mends or dismisses it', async () => {
  const { shop, desk, id, titles } = await open({ env: smtp.env, background: true });
  const [mended, dismissed] = [
    await buy(shop, { [id]: 1 }, { email: 'gone@example.com' }),
    await buy(shop, { [id]: 1 }, { email: 'gone@example.com' }),
  ];
  await expect
    .poll(async () => (await titles()).sort())
    .toEqual([mended, dismissed].map(({ number }) => `The buyer of order #${number} gets no mail`));
  await desk.edit(mended.number, { buyerEmail: 'here@example.com' }).expect(200);
  await desk.owner
    .post(`${desk.path(mended.number)}/mail`)
    .send({ key: 'receipt' })
    .expect(200);
  await desk.owner.delete(`/api/admin/overview/refused-mails/${dismissed.number}`).expect(200);
  await expect.poll(titles).toEqual([]);
});

test('one success does not hide many failures, and the shop finds out by itself when Square works again', async () => {
  const { shop, id, titles } = await open();
  shop.square.fail('createLink', 401);
  for (let buyer = 0; buyer < 5; buyer++) await shopper(shop).purchase(id).expect(502);
  await shop.chore('probe_services');
  shop.square.recover();
  await shop.hold(id);
  expect(await titles()).toEqual(['Buyers cannot pay']);
  await shop.chore('probe_services');
  await shop.chore('probe_services');
  expect([await titles(), shop.square.links.map(({ deleted }) => deleted)]).toEqual([
    [],
    [false, true, true],
  ]);
});

test('orders that cannot be read show, until they can', async () => {
  const { shop, id, titles } = await open();
  const { token } = await shop.hold(id);
  shop.square.fail('batchOrders', 401);
  await shop.poll(token);
  expect(await titles()).toEqual(['Payments cannot be checked with Square']);
  shop.square.recover();
  await shop.poll(token);
  expect(await titles()).toEqual([]);
});
