import { afterAll, beforeAll, expect, test } from 'vitest';
import { publish } from '../support/shop-state.ts';
import { type FakeUsps, startFakeUsps } from '../support/fake-usps.ts';
import { signIn } from '../support/owner.ts';
import { saveForm, SHIPPING_FORM } from '../support/settings.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { ADDRESS, shopper } from '../support/shopper.ts';

const LETTER = { shippingCost: 120, serviceName: 'Untracked letter' };
const BY_USPS = { shippingCost: 820 };

let usps: FakeUsps;
let shop: Shop;
let owner: Awaited<ReturnType<typeof signIn>>;
let sticker: string;
let keychain: string;
let letterRate: object;
beforeAll(async () => {
  usps = await startFakeUsps({ price: 8.2 });
  shop = await startShop({ background: false, env: usps.env });
  owner = await signIn(shop);
  const buyer = shopper(shop);
  sticker = (await buyer.product('unbothered-slime')).variants[0]!.id;
  keychain = (await buyer.items('keychains')).find((item) => item.stock && !item.paymentLink)!.id;
  await shop.sql('update products set weight = 0.4');
  await shop.sql('update variants set price = 1000, sale_price = 500');
  await publish(shop);
  const [{ id }] = await shop.sql(`select id from categories where slug = 'stickers'`);
  letterRate = { isOn: true, cost: '1.20', maxOunces: '1 oz', categoryId: id };
});
afterAll(() => shop.close().finally(usps.close));

const offer = (offers: object) =>
  saveForm(owner, 'shipping', { ...SHIPPING_FORM, ...offers }).expect(200);
const quote = async (id: string, quantity = 1) => (await shopper(shop).quote(id, quantity)).body;

async function order(id: string, quantity: number, shippingCost: number) {
  const { body } = await shopper(shop).purchase(id, quantity, { shippingCost }).expect(200);
  return (await shop.sql('select * from orders where token = $1', body.orderToken))[0];
}

test('neither offer applies in a new shop', async () => {
  expect(await quote(sticker)).toMatchObject(BY_USPS);
});

test('stickers go by letter up to the weight, envelope included', async () => {
  await offer({ letterRate });
  expect(await quote(sticker, 2)).toMatchObject(LETTER);
  expect(await order(sticker, 2, 120)).toMatchObject({ by_letter: true, shipping: 120, weight: 1 });
  expect(await order(sticker, 3, 820)).toMatchObject({ by_letter: false });
});

test('anything else in the order makes it a parcel, however light and flat', async () => {
  await offer({ letterRate });
  await shop.sql(`update products set package_type = 'mailer'`);
  const items = [sticker, keychain].map((product) => ({ product, quantity: 1 }));
  const reply = await shopper(shop).post('/calculateUSPSRate', { items, addressTo: ADDRESS });
  expect(reply.body).toMatchObject(BY_USPS);
});

test('shipping is free and tracked from the threshold, counted at sale prices', async () => {
  await offer({ letterRate, freeShipping: { isOn: true, from: '$10' } });
  expect(await quote(sticker)).toMatchObject(LETTER);
  expect(await quote(sticker, 2)).toMatchObject({ shippingCost: 0, serviceName: 'Free shipping' });
  expect(await order(sticker, 2, 0)).toMatchObject({ by_letter: false, total: 1000 });
});

test("the owner's table prices a checkout with no address", async () => {
  await offer({ rateTable: { ...SHIPPING_FORM.rateTable, mailer: { first: '3', further: '.5' } } });
  const buyer = shopper(shop);
  const items = [{ product: sticker, quantity: 2 }];
  const { body } = await buyer.checkOut(items, { shippingAddress: undefined }).expect(200);
  expect((await buyer.order(body.orderToken)).shipping).toBe(350);
});
