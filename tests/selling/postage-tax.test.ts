import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { pollRefunds } from '../../server/features/orders/refunds/sweep.ts';
import { uploader } from '../support/files.ts';
import { SENDER } from '../support/labels.ts';
import { buy } from '../support/orders.ts';
import { saveForm } from '../support/settings.ts';
import { startShippingShop } from '../support/shipping-shop.ts';
import { ADDRESS, shopper } from '../support/shopper.ts';

const { shop, desk, editor } = await startShippingShop();
const zine = (await editor.create('Zine', { price: '10' })).variants[0]!.id;
const exempt = (await editor.create('Socks', { price: '10' }, { taxExempt: true })).variants[0]!.id;
await saveForm(desk.owner, 'tips', { takesTips: true }).expect(200);

const ZIPS = { NY: '10001', MA: '02138', CA: '94607' };
const to = (state: keyof typeof ZIPS) => ({
  shippingAddress: { ...ADDRESS, state, zip: ZIPS[state] },
});
const saveTax = (form: object) => saveForm(desk.owner, 'tax', form).expect(200);

/** The tax that was charged, once it has been seen to be what was quoted. */
async function taxOn(wanted: Record<string, number>, more: object = to('NY')) {
  const items = Object.entries(wanted).map(([product, quantity]) => ({ product, quantity }));
  const quote = (
    await shopper(shop)
      .post('/quote', { items, ...more })
      .expect(200)
  ).body;
  const { number, payment } = await buy(shop, wanted, {}, more);
  const { tax, total, flags } = await desk.read(number);
  expect([payment.amount_money.amount, flags]).toEqual([total, []]);
  if (quote.taxBy !== 'square') expect([quote.tax, quote.total]).toEqual([tax, total]);
  return tax;
}

test("postage is taxed by its state's rule, unless she says otherwise", async () => {
  const taxRates = Object.keys(ZIPS).map((state) => ({ state, percent: '8.875' }));
  const { settings } = (await saveTax({ taxRates })).body;
  expect(settings.taxRates.map(({ taxesPostage }) => taxesPostage)).toEqual([true, false, false]);
  expect(await taxOn({ [zine]: 1 })).toBe(164);
  expect(await taxOn({ [zine]: 1 }, { ...to('NY'), tip: 500 })).toBe(164);
  expect(await taxOn({ [zine]: 1 }, to('MA'))).toBe(89);
  expect(await taxOn({ [exempt]: 1 })).toBe(0);

  await saveTax({
    taxRates: taxRates.map((rate) => ({ ...rate, taxesPostage: rate.state !== 'NY' })),
  });
  expect([await taxOn({ [zine]: 1 }), await taxOn({ [zine]: 1 }, to('CA'))]).toEqual([89, 164]);
});

test("postage goes back with its tax, in part, in whole and from Square's dashboard", async () => {
  await saveTax({ taxRates: [{ state: 'NY', percent: '8.875' }] });
  const refundsOf = (number: number) =>
    shop.sql(
      `select amount, refunds.shipping, refunds.tax from refunds join orders on orders.id = order_id
       where number = $1 order by refunds.created_at`,
      number,
    );
  const first = await buy(shop, { [zine]: 1 }, {}, to('NY'));
  await desk
    .sendRefund(first.number, {
      id: randomUUID(),
      lines: [],
      refundsSeen: 0,
      postage: true,
      postageAmount: 200,
    })
    .expect(200);
  await desk.refund(first.number, [1]);
  await desk.refund(first.number, [], { postage: true });
  expect(await refundsOf(first.number)).toEqual([
    { amount: 218, shipping: 200, tax: 18 },
    { amount: 1089, shipping: 0, tax: 89 },
    { amount: 707, shipping: 650, tax: 57 },
  ]);

  const second = await buy(shop, { [zine]: 1 }, {}, to('NY'));
  shop.square.refund(second.payment, 925);
  await pollRefunds(shop.deps);
  const postage = [{ amount: 925, shipping: 850, tax: 75 }];
  expect(await refundsOf(second.number)).toEqual(postage);
  const [{ id }] = (await desk.read(second.number)).refunds;
  await desk.owner
    .put(`${desk.path(second.number)}/refunds/${id}/purpose`)
    .send({ postage: true })
    .expect(200);
  expect(await refundsOf(second.number)).toEqual(postage);
});

test("with Square's taxes, her own products pay what most of Square's do, unless she exempts them", async () => {
  await saveTax({ taxRates: [] });
  const [state, city, fair] = [6, 1, 9].map((percent) => shop.square.addTax(percent)) as [
    string,
    string,
    string,
  ];
  await shop.offer({ taxes: [fair] });
  await shop.offer({ taxes: [state, city] });
  const { id: print } = await shop.offer({ price: 2000, taxes: [state, city] });
  expect(await taxOn({ [zine]: 1 }, to('MA'))).toBe(70);
  expect(await taxOn({ [zine]: 1, [print]: 1, [exempt]: 1 }, { ...to('MA'), tip: 500 })).toBe(210);

  expect(await taxOn({ [zine]: 1, [exempt]: 1 }, { ...to('MA'), tip: 500 })).toBe(70);
  expect(await taxOn({ [print]: 1 }), 'while her own state is unknown').toBe(140);

  // So does postage within her state, if that taxes it, unless nothing in the parcel is taxed.
  const address = { administrative_district_level_1: 'NY' };
  Object.assign(shop.square.state.account.locations[0]!, { address });
  const { id: shirt } = await shop.offer({ price: 2000 });
  expect(await taxOn({ [zine]: 1 })).toBe(130);
  expect(await taxOn({ [print]: 1 })).toBe(206);
  expect(await taxOn({ [shirt]: 1 })).toBe(0);
  await saveForm(desk.owner, 'sender', { sender: SENDER }).expect(200);
  expect(await taxOn({ [print]: 1 }), 'to another state than hers').toBe(140);
  expect((await desk.owner.get('/api/admin/settings')).body.usualTax).toBe(7);

  // Her tick for downloads goes with her own rates, and is not on screen without them.
  await saveTax({ taxRates: [], taxesDownloads: true });
  const fileIds = [await uploader(editor.api).upload('zine.pdf', 'pages')];
  const pdf = await editor.create('PDF', { price: '10', fileIds, isShipped: false });
  expect(await taxOn({ [pdf.variants[0]!.id]: 1 }, { email: 'reader@example.com' })).toBe(0);

  await saveTax({ taxRates: [], taxesOwnProducts: false });
  expect(await taxOn({ [zine]: 1, [print]: 1 })).toBe(140);
});
