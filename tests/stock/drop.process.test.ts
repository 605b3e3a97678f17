import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { shopper } from '../support/shopper.ts';
import { openSocket } from '../support/socket.ts';
import { openSite } from '../support/site.ts';

const times = <Result>(count: number, start: (index: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => start(index)));

test('a drop of 30 units to 200 buyers is fair, and 500 watchers end on the true count', async () => {
  const site = await openSite();
  onTestFinished(site.close);
  const { square } = site;
  const item = square.addItem({ stock: 30 });
  const copies = await times(2, () => site.start());
  const id = await site.idOf(item);
  const copyFor = (index: number) => copies[index % 2]!;

  async function schedule(releaseAt: Date) {
    await site.sql('update products set release_at = $1', releaseAt);
    await site.sql(`notify shop_changes, 'catalog'`);
    for (const copy of copies) {
      const releaseOf = async () => (await shopper(copy).items())[0]?.releaseAt;
      await expect.poll(releaseOf).toBe(releaseAt.toISOString());
    }
  }
  await schedule(new Date(Date.now() + 3_600_000));

  const watchers = await times(500, async (index) => {
    const socket = await openSocket(copyFor(index));
    await socket.subscribe('stock');
    const watcher = { latest: {} };
    socket.ws.on('message', (data: Buffer) => {
      const { variant } = JSON.parse(data.toString());
      if (variant) watcher.latest = { stock: variant.stock, held: variant.held };
    });
    return watcher;
  });
  const seen = () => new Set(watchers.map(({ latest }) => JSON.stringify(latest)));

  const releaseAt = new Date(Date.now() + 4000);
  await schedule(releaseAt);
  const early: string[] = [];
  const outcomes = await times(200, async (index) => {
    const buyer = shopper(copyFor(index));
    for (;;) {
      const { status, body } = await buyer.purchase(id);
      if (Date.now() < releaseAt.getTime()) early.push(body.code);
      if (body.code !== 'NOT_RELEASED') return { buyer, status, ...body };
      await sleep(500);
    }
  });
  expect(early.filter((code) => code !== 'NOT_RELEASED')).toEqual([]);
  const winners = outcomes.filter(({ status }) => status === 200);
  expect(winners).toHaveLength(30);
  expect(outcomes.filter(({ code }) => code === 'OUT_OF_STOCK')).toHaveLength(170);
  await expect.poll(seen).toEqual(new Set(['{"stock":0,"held":30}']));

  for (const { paymentLink } of winners) square.pay(paymentLink);
  const statuses = () =>
    Promise.all(winners.map(async (won) => (await won.buyer.order(won.orderToken)).status));
  await expect.poll(statuses).toEqual(Array(30).fill('paid'));
  expect(square.count(item.variationId)).toBe(0);
  await expect.poll(seen).toEqual(new Set(['{"stock":0,"held":0}']));
});
