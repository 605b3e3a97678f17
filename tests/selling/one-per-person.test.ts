import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { buy, orderDesk } from '../support/orders.ts';
import { productEditor } from '../support/product-editor.ts';
import { ADDRESS, shopper } from '../support/shopper.ts';
import { startSquareShop } from '../support/square-shop.ts';

const shop = await startSquareShop();
const [owner, desk] = [await productEditor(shop), await orderDesk(shop)];
afterAll(() => shop.close());

async function rarity() {
  const variants = ['Red', 'Blue'].map((name) => ({ name, price: '9', tracked: true, stock: '9' }));
  const product = await owner.create('Rarity', {}, { onePerPerson: true, variants });
  return product.variants.map(({ id }) => id) as [string, string];
}
const at = (street: string) => ({ shippingAddress: { ...ADDRESS, street } });

test('refuses a second unit, the same browser and the same street, until it is refunded', async () => {
  const [red, blue] = await rarity();
  const browserId = randomUUID();
  await shopper(shop).purchase(red, 2).expect(409);
  const { number } = await buy(
    shop,
    { [red]: 1 },
    {},
    { browserId, ...at('4 North Elm Street, Apt 2') },
  );

  const again = async (more: object) => (await shopper(shop).purchase(blue, 1, more)).body.code;
  expect(await again({ browserId, ...at('1 Other Rd') })).toBe('OVER_LIMIT');
  expect(await again(at('4 n. elm st #2'))).toBe('OVER_LIMIT');
  expect(await again(at('4 N Elm St #3'))).toBeUndefined();
  await desk.refund(number, [1]);
  expect(await again({ browserId, ...at('4 N Elm St #2') })).toBeUndefined();
});

test('of checkouts at once from one address, one holds it, and that buyer can change their mind', async () => {
  const variants = await rarity();
  const buyers = Array.from({ length: 6 }, () => shopper(shop));
  const replies = await Promise.all(
    buyers.map((buyer, index) => buyer.purchase(variants[index % 2]!)),
  );
  const statuses = replies.map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([200, 409, 409, 409, 409, 409]);
  const winner = statuses.indexOf(200);
  await buyers[winner]!.purchase(variants[1 - (winner % 2)]!).expect(200);
});

test("flags the same inbox, or the same address typed on Square's page", async () => {
  const [red] = await rarity();
  const orders = [
    await buy(shop, { [red]: 1 }, { email: 'kit.fox@gmail.com' }, at('1 A St')),
    await buy(shop, { [red]: 1 }, { email: 'KitFox+2@gmail.com' }, at('2 B St')),
    await buy(
      shop,
      { [red]: 1 },
      { email: 'new@example.com', address: { street: '1 A Street' } },
      at('3 C St'),
    ),
    await buy(shop, { [red]: 1 }, { email: 'other@example.com' }, at('4 D St')),
  ];
  const flags = await Promise.all(
    orders.map(async ({ number }) => (await desk.read(number)).flags),
  );
  expect(flags).toEqual([[], ['repeat_buyer'], ['repeat_buyer'], []]);
});
