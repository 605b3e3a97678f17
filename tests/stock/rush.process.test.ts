import { expect, onTestFinished, test } from 'vitest';
import { shopper } from '../support/shopper.ts';
import { openSite } from '../support/site.ts';

const [FANS, UNITS] = [60, 40];

test('a rush on two copies and a busy Square loses no winner when one copy is killed', async () => {
  const site = await openSite();
  onTestFinished(site.close);
  const { square } = site;
  const item = square.addItem({ stock: UNITS });
  const [doomed, survivor] = await Promise.all([site.start(), site.start()]);
  const id = await site.idOf(item);
  square.strain({ latencyMs: 300, perSecond: 10 });
  square.fail('createLink', { status: 429, headers: { 'retry-after': '600' } }, 1, 4);

  const fans = Array.from({ length: FANS }, (_, index) => shopper(index % 2 ? doomed : survivor));
  const replies = Promise.allSettled(fans.map((fan) => fan.purchase(id, 1, { waitSeconds: 0 })));
  await expect.poll(() => site.sql('select held from variants')).toEqual([{ held: UNITS }]);
  await replies;
  await expect
    .poll(() => site.sql(`select from square_gate where resumes_at > now() + '1 min'`))
    .toHaveLength(1);
  await doomed.stop('SIGKILL');
  await site.sql('update square_gate set resumes_at = now(), counted_at = now()');

  const reader = shopper(survivor);
  const links = async () => {
    const pending = await Promise.all(
      fans.map(({ cartId }) => reader.read('/checkout/pending', { cartId })),
    );
    return new Set(pending.flatMap(({ checkout }) => checkout?.paymentLink ?? []));
  };
  await expect
    .poll(async () => (await links()).size, { timeout: 60_000, interval: 1000 })
    .toBe(UNITS);
  expect(await links()).toEqual(new Set(square.links.map(({ url }) => url)));
  expect(await site.sql('select distinct status from orders')).toEqual([{ status: 'pending' }]);
});
