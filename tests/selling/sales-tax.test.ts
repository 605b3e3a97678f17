import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { publish } from '../support/shop-state.ts';
import { priceOrder } from '../../server/rules/pricing.ts';
import { signIn } from '../support/owner.ts';
import { saveTaxRates } from '../support/settings.ts';
import { ADDRESS, shopper } from '../support/shopper.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

const OREGON = { ...ADDRESS, state: 'OR', zip: '97201' };

let shop: SquareShop;
let owner: Awaited<ReturnType<typeof signIn>>;
/** $64.78, with a 10% tax in Square's catalogue. */
let print: string;
beforeAll(async () => {
  shop = await startSquareShop();
  owner = await signIn(shop);
  print = (await shop.offer({ price: 6478, taxes: [shop.square.addTax(10)] })).id;
});
beforeEach(() => saveTaxRates(owner, { MA: '9.375%', NY: '4' }).expect(200));
afterAll(() => shop.close());

async function buy(more: object = {}, ids = [print], buyer = shopper(shop)) {
  const items = ids.map((product) => ({ product, quantity: 1 }));
  const { body } = await buyer.checkOut(items, more).expect(200);
  const token = body.orderToken as string;
  return { token, link: body.paymentLink.url as string, shown: await buyer.order(token) };
}

test('$64.78 at 9.375% is $6.07, shown and charged alike, in place of the catalogue tax', async () => {
  const { token, link, shown } = await buy();
  expect(shown).toMatchObject({ subtotal: 6478, shipping: 950, tax: 607, total: 8035 });
  expect(shop.square.pay(link).amount_money.amount).toBe(8035);
  await shop.poll(token);
  expect(await shop.stored(token)).toMatchObject({ status: 'paid', tax: 607, flags: [] });
});

test('another state pays nothing, until the last rate is removed', async () => {
  expect((await buy({ shippingAddress: OREGON })).shown.tax).toBe(0);
  await saveTaxRates(owner, {}).expect(200);
  expect((await buy({ shippingAddress: OREGON })).shown.tax).toBe(648);
});

test("the shop's own products are taxed too, and counted for the warning", async () => {
  const [{ id }] = await shop.sql(
    `with product as (insert into products (source, slug, name) values ('shop', 'zine', 'Zine') returning id)
     insert into variants (product_id, price) select id, 1000 from product returning id`,
  );
  await publish(shop);
  expect((await buy({}, [print, id])).shown).toMatchObject({ subtotal: 7478, tax: 701 });
  expect((await owner.get('/api/admin/settings')).body.ownProducts).toBe(1);
});

test("a changed rate replaces the buyer's pending order", async () => {
  const buyer = shopper(shop);
  const first = await buy({}, [print], buyer);
  await saveTaxRates(owner, { MA: '5' }).expect(200);
  expect((await buy({}, [print], buyer)).shown.tax).toBe(324);
  expect((await shop.stored(first.token)).status).toBe('cancelled');
});

test.each([
  ['no address, then a taxed state', undefined, 'NY', ['address_changed']],
  ['no address, then an untaxed state', undefined, 'OR', []],
  ['an untaxed state, then a taxed one at the same ZIP', OREGON, 'MA', ['address_changed']],
])('%s', async (_name, shippingAddress, state, flags) => {
  const { token, link, shown } = await buy({ shippingAddress });
  expect(shown.tax).toBe(0);
  shop.square.pay(link, { address: { state } });
  await shop.poll(token);
  expect(await shop.stored(token)).toMatchObject({ status: 'paid', flags });
});

test('the shop and Square round alike, half a cent included', async () => {
  const rate = fc.integer({ min: 1, max: 250_000 }).map((steps) => steps / 10_000);
  const agree = fc.asyncProperty(
    fc.integer({ min: 100, max: 50_000 }),
    rate,
    async (price, percent) => {
      await saveTaxRates(owner, { MA: String(percent) }).expect(200);
      const { shown } = await buy({}, [(await shop.offer({ price })).id]);
      expect(shown.tax).toBe(priceOrder([{ unitPrice: price, quantity: 1 }], 0, percent).tax);
    },
  );
  const examples: [number, number][] = [
    [250, 5],
    [350, 5],
  ];
  await fc.assert(agree, { seed: 22, numRuns: 8, examples });
});
