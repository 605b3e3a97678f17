// Crowds, with a Square that takes one to two seconds and refuses more than ten calls a second.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Shopper, shopper } from '../tests/support/shopper.ts';
import { percentile, printHeading, printRow } from './figures.ts';
import type { Place } from './place.ts';
import { stockShop } from './stocked-shop.ts';

const STRAIN = { latencyMs: 1000, perSecond: 10 };
/** Long enough for every call that a sale causes. */
const SETTLE_MS = 15_000;

const times = <Result>(count: number, start: (index: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => start(index)));

export async function measureRush(place: Place): Promise<void> {
  const { square, start } = await stockShop(place, 1000);
  const items = [100, 30, 5].map((stock) => square.addItem({ name: `Drop of ${stock}`, stock }));
  const shop = await start();
  const fan = (index: number): Shopper => shopper(shop, { 'x-forwarded-for': `198.18.0.${index}` });
  const idOf = async (stock: number): Promise<string> =>
    (await fan(0).product(`drop-of-${stock}`)).id;
  square.webhooks.sendTo(`${shop.url}/api/webhooks/square`);
  square.strain(STRAIN);
  printHeading('With 1,000 products and a slow, limited Square', 'Result');

  await sleep(SETTLE_MS / 3);
  square.requests.length = 0;
  square.pay(
    (
      await fan(0)
        .purchase(await idOf(5))
        .expect(200)
    ).body.paymentLink,
  );
  await sleep(SETTLE_MS);
  printRow('Calls for one sale, from link to settled count', square.requests.length);

  const steady = await idOf(30);
  const links = await times(15, async (index) => {
    await sleep(index * 200);
    return (await fan(index).purchase(steady).expect(200)).body.paymentLink as string;
  });
  const shown = new Set<number>();
  const watching = setInterval(async () => shown.add(await fan(0).stock(steady)), 100);
  for (const link of links) await sleep(1000, square.pay(link));
  await sleep(SETTLE_MS);
  clearInterval(watching);
  const left = square.count(items[1]!.variationId);
  printRow(`Counts shown while 15 fans pay, leaving ${left}`, [...shown].join(', '));

  const drop = await idOf(100);
  square.throttled.length = 0;
  const replies = await times(200, async (index) => {
    await sleep(index * 25);
    const askedAt = performance.now();
    const { status } = await fan(index).purchase(drop);
    return { status, seconds: (performance.now() - askedAt) / 1000 };
  });
  for (const [status, name] of [
    [200, 'Links'],
    [409, 'Told that it is sold out'],
  ] as const) {
    const waits = replies.filter((reply) => reply.status === status).map(({ seconds }) => seconds);
    const slowest = percentile(waits, 100).toFixed(2);
    printRow(`${name}, of 200 fans for 100 units`, `${waits.length}, the slowest in ${slowest} s`);
  }
  printRow('Calls that Square refused in that rush', square.throttled.length);
  await shop.stop();
}
