import { randomUUID } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { type Books, FIGURES, GAPS } from '../../server/contract/books.ts';
import { readTill } from '../../server/features/events/till.ts';
import { sweepFees } from '../../server/features/fees/index.ts';
import { pollRefunds } from '../../server/features/orders/refunds/sweep.ts';
import { followPaidOrders } from '../../server/features/shipping/follow-square.ts';
import { dayIn } from '../../server/rules/days.ts';
import { sum } from '../../server/rules/pricing.ts';
import { feeOn } from '../support/fake-square/fees.ts';
import { usd } from '../support/fake-square/state.ts';
import { cellsOf } from '../support/imports.ts';
import { inDays, openRun } from '../support/launches.ts';
import { buy, TRACKING, trackingOf } from '../support/orders.ts';
import { saveForm, saveTaxRates } from '../support/settings.ts';
import { startShippingShop } from '../support/shipping-shop.ts';
import { ADDRESS } from '../support/shopper.ts';

const { shop, desk, editor, poster, combine } = await startShippingShop();
const { owner } = desk;
const TODAY = dayIn('America/New_York');
const DAYS = { from: '2024-01-01', to: inDays(2) };

beforeEach(async () => {
  await shop.sql('truncate expenses, till_sales cascade; update variants set cost = null');
  shop.square.state.tillOrders.length = 0;
  await saveTaxRates(owner, { MA: '10' }).expect(200);
  await saveForm(owner, 'tips', { takesTips: true }).expect(200);
});

const get = (path: string, query = {}) =>
  owner.get(`/api/admin/${path}`).query({ ...DAYS, ...query });
const read = async (path: string, query = {}) => (await get(path, query).expect(200)).body;
const books = (query = {}): Promise<Books> => read('books', query);
const spend = (expense: object) =>
  owner.post('/api/admin/expenses').send({ day: TODAY, name: 'Table', amount: '1', ...expense });

async function setCost(productId: string, cost: string) {
  await editor.save(await editor.open(productId), {}, { cost }).expect(200);
}

const readSales = () => readTill(shop.deps, new AbortController().signal);

async function readFees() {
  await shop.sql('update fees set check_at = now() where check_at is not null');
  await sweepFees(shop.deps);
}

/** Every figure and every gap is the sum of the rows that it opens to. */
async function expectRowsAddUp(figures: Pick<Books, (typeof FIGURES)[number] | 'gaps'>, part = {}) {
  const all = { ...figures, ...figures.gaps };
  for (const measure of [...FIGURES, ...GAPS]) {
    const { entries } = await read('books/entries', { ...part, measure });
    expect(sum(entries.map(({ amount }) => amount)), measure).toBe(all[measure]);
  }
}

test('profit is income less refunds and the four costs, in every view and file', async () => {
  const pin = await editor.create('Pin', { price: '10', stock: '9', cost: '$2.50' });
  const pinId = pin.variants[0]!.id;
  const order = await buy(shop, { [pinId]: 3, [poster]: 1 }, { name: '=1+1' }, { tip: 300 });
  expect(
    JSON.stringify([await order.page(), (await shop.api.get('/api/products/pin')).body]),
  ).not.toMatch(/cost"/i);
  await setCost(pin.id, '4');
  await desk.refund(order.number, [1], { restock: true });
  await desk.refund(order.number, [1], { restock: false });
  const { lines, shipping, total } = (await desk.ship(order.number)).body;
  await owner
    .post(`${desk.path(order.number)}/replacement`)
    .send({ id: randomUUID(), lines: [{ id: lines[0].id, quantity: 1 }] })
    .expect(200);
  await spend({ name: '@Hotel, "two" nights', amount: '1,200.5', category: 'travel' }).expect(201);
  await spend({ name: 'Stamps', amount: 730, category: 'postage' }).expect(201);

  const gaps = (await books()).gaps;
  expect(gaps).toMatchObject({ uncostedParcels: 1, uncostedUnits: 1, unknownFees: 0 });
  const [parcel] = (await read('books/entries', { measure: 'uncostedParcels' })).entries;
  expect(parcel).toMatchObject({ number: order.number, day: TODAY });
  const typeCost = (cost: string) =>
    owner.put(`/api/admin/books/parcels/${parcel.key}`).send({ cost, seen: null });
  await typeCost('6.10').expect(200);
  await typeCost('$6.1').expect(200);
  expect((await typeCost('7').expect(409)).body.error).toContain('set to $6.10 elsewhere');

  const figures = {
    income: 5300 + shipping,
    refunds: 2000,
    fees: feeOn(total),
    postageCost: 1340,
    // Three at the old cost, one of them restocked, and a replacement at the new.
    goodsCost: 900,
    expenses: 120_050,
    profit: 5300 + shipping - 2000 - feeOn(total) - 1340 - 900 - 120_050,
    taxOwed: 300,
  };
  const all = await books();
  expect(all).toMatchObject({
    ...figures,
    gaps: { uncostedParcels: 0 },
    ofIncome: { postage: shipping, tips: 300, commissions: 0, till: 0 },
    byMonth: [{ ...figures, month: TODAY.slice(0, 7) }],
  });
  await expectRowsAddUp(all);

  const { parts } = await read('books/parts', { by: 'product' });
  expect(parts).toMatchObject([
    { name: 'Poster', income: 2000, refunds: 0, gaps: { uncostedUnits: 1 } },
    {
      name: 'Pin',
      units: 3,
      income: 3000,
      refunds: 2000,
      goodsCost: 900,
      fees: Math.round((feeOn(total) * 30) / 53),
    },
  ]);
  await expectRowsAddUp(parts[1], { by: 'product', id: pin.id });

  const [headings, ...rows] = cellsOf((await get('ledger.csv')).text);
  const column = (name: string) => rows.map((row) => row[headings!.indexOf(name)]);
  const cents = (name: string) => sum(column(name).map((cell) => Math.round(Number(cell) * 100)));
  const amounts = [
    'Income',
    'Refunds',
    'Fees',
    'Postage',
    'Cost of goods',
    'Expenses',
    'Profit',
    'Sales tax',
  ];
  expect(amounts.map(cents)).toEqual(Object.values(figures));
  expect(column('Name')).toEqual(expect.arrayContaining(["'=1+1", `'@Hotel, "two" nights`]));
  expect(column('Not counted')).toContain('1 unit sold with no cost');

  const summary = cellsOf((await get('schedule-c.csv')).text).slice(1);
  expect(
    summary
      .map(([line]) => line)
      .join(' ')
      .trim(),
  ).toBe('1 2 4 7 10 24a 27 28 29');
  const onLine = (wanted: string) =>
    Math.round(100 * Number(summary.find(([line]) => line === wanted)![2]));
  expect([onLine('7') - onLine('28'), onLine('29')]).toEqual([figures.profit, figures.profit]);
  expect(summary.at(-1)![1]).toContain('not tax advice');

  // Only what had no cost takes today's.
  await setCost(parts[0].id, '7');
  expect((await books()).goodsCost).toBe(900);
  await owner.post('/api/admin/books/costs').send(DAYS).expect(200);
  expect(await books()).toMatchObject({ goodsCost: 1600, gaps: { uncostedUnits: 0 } });
});

test('a sale has one date, on her clock, and its refund another', async () => {
  const { number } = await buy(shop, { [poster]: 1 });
  await desk.refund(number, [1]);
  await shop.sql(`update orders set created_at = '2024-12-30Z', paid_at = '2025-01-01T04:59Z'`);
  await spend({ day: '12/31/24' }).expect(201);
  await spend({ day: '1 January 2025', amount: '2' }).expect(201);
  expect(await books({ from: 'Dec 31, 2024', to: '2024-12-31' })).toMatchObject({
    refunds: 0,
    expenses: 100,
    taxOwed: 200,
  });
  expect(await books({ from: '2025-01-01' })).toMatchObject({
    income: 0,
    refunds: 2000,
    expenses: 200,
    taxOwed: -200,
  });
  expect((await books()).byMonth.map(({ month }) => month)).toEqual([
    '2024-12',
    '2025-01',
    TODAY.slice(0, 7),
  ]);
  expect((await read('orders')).orders[0].paidAt).toBe('2025-01-01T04:59:00.000Z');
});

test('a fee is unknown until Square gives it, and follows its adjustments', async () => {
  shop.square.settings.feeTiming = 'manual';
  const { payment } = await buy(shop, { [poster]: 1 });
  await readFees();
  expect(await books()).toMatchObject({ fees: 0, gaps: { unknownFees: 1 } });
  const [headings, ...rows] = cellsOf((await get('ledger.csv')).text);
  expect(rows.find((row) => row[1] === "Square's fee")![headings!.indexOf('Fees')]).toBe('');

  shop.square.chargeFee(payment, 134);
  await readFees();
  expect(await books()).toMatchObject({ fees: 134, gaps: { unknownFees: 0 } });

  shop.square.chargeFee(payment, -4);
  shop.square.webhooks.sendTo(`${shop.url}/api/webhooks/square`, {
    signedFor: `${shop.deps.config.publicUrl}/api/webhooks/square`,
    auto: false,
  });
  await shop.square.webhooks.deliver(shop.square.webhooks.events.at(-1)!);
  await readFees();
  expect((await books()).fees).toBe(130);

  const refund = shop.square.refund(payment, payment.amount_money.amount);
  refund.processing_fee = [{ type: 'INITIAL', amount_money: { amount: -30, currency: 'USD' } }];
  await pollRefunds(shop.deps);
  await pollRefunds(shop.deps);
  expect(await books()).toMatchObject({ fees: 100, taxOwed: 0, profit: -100 });
});

test("an event has its till's sales, and its expenses from any time", async () => {
  const print = await shop.offer({
    name: 'Print',
    price: 2000,
    stock: 20,
    taxes: [shop.square.addTax(5)],
  });
  const [{ product_id }] = await shop.sql(
    'select product_id from variants where id = $1',
    print.id,
  );
  await setCost(product_id, '3');
  shop.square.tillSale(print.variationId, 1, new Date(Date.now() - 1000).toISOString());
  const items = [{ product: print.id, quantity: 10 }];
  const { id } = (await owner.post('/api/admin/events').send({ name: 'Con', items }).expect(201))
    .body;
  await spend({ day: '2023-05-01', amount: '50', eventId: id }).expect(201);
  shop.square.tillSale(print.variationId, 3);
  shop.square.tillReturn(shop.square.tillSale(print.variationId, 1, undefined, 'CASH'));
  await readSales();
  expect((await books()).gaps.unknownFees).toBe(2);
  await setCost(product_id, '9');
  await owner
    .post(`/api/admin/events/${id}/end`)
    .send({ items: [{ product: print.id, quantity: 4 }] })
    .expect(200);
  await readFees();

  const fees = feeOn(6300);
  const [event] = (await read('books/parts', { by: 'event' })).parts;
  expect(event).toMatchObject({
    income: 8000,
    refunds: 2000,
    taxOwed: 300,
    goodsCost: 1200,
    fees,
    expenses: 5000,
    unitsOffTill: 2,
  });
  await expectRowsAddUp(event, { by: 'event', id });
  const sold = {
    income: 10_000,
    refunds: 2000,
    goodsCost: 1500,
    fees: fees + feeOn(2100),
    expenses: 0,
  };
  expect(await books()).toMatchObject({ ...sold, taxOwed: 400, taxAtTill: 400 });
  expect((await read('books/parts', { by: 'product' })).parts).toMatchObject([sold]);
});

/** One of Square's, with its product's id. */
async function offer(item: Parameters<typeof shop.offer>[0]) {
  const offered = await shop.offer({ stock: 20, ...item });
  const [row] = await shop.sql('select product_id from variants where id = $1', offered.id);
  return { ...offered, productId: row.product_id as string };
}

test('a return at the till that is restocked gives back the cost that it was sold at', async () => {
  const { variationId, productId } = await offer({ price: 2000 });
  await setCost(productId, '3');
  const [damaged, whole] = [1, 2].map((units) => shop.square.tillSale(variationId, units));
  await readSales();
  await setCost(productId, '9');
  shop.square.tillReturn(damaged!);
  shop.square.state.tillOrders.at(-1)!.created_at = new Date(Date.now() - 60_000).toISOString();
  shop.square.tillReturn(whole!, { restock: true });
  await readSales();
  await readSales();
  expect(await books()).toMatchObject({ refunds: 6000, goodsCost: 300 });

  // Square restocks nothing that it does not count.
  const uncounted = await offer({ name: 'Badge', price: 500, tracked: false });
  await setCost(uncounted.productId, '2');
  shop.square.tillReturn(shop.square.tillSale(uncounted.variationId));
  await readSales();
  expect(await books()).toMatchObject({ refunds: 6500, goodsCost: 300 });
});

/** Square's own order for one that was paid online. */
const orderOf = ({ payment }: Awaited<ReturnType<typeof buy>>) =>
  shop.square.orders.find(({ id }) => id === payment.order_id)!;

test('an online order that is refunded and restocked in Square gives back its cost, once', async () => {
  const mug = await offer({ price: 2000 });
  await setCost(mug.productId, '7');
  const bought = await buy(shop, { [mug.id]: 2 });
  shop.square.refund(bought.payment, bought.total);
  shop.square.tillReturn(orderOf(bought), { restock: true });
  await pollRefunds(shop.deps);
  await readSales();
  await readSales();
  const { income, refunds, goodsCost, taxOwed } = await books();
  expect([income - refunds, goodsCost, taxOwed]).toEqual([0, 0, 0]);
});

const taxed = (price: number) => ({
  total_money: usd(price + price / 10),
  total_tax_money: usd(price / 10),
});

/** One unit at the till, for cash, with a tenth in tax. */
function sellTaxed(variationId: string, price: number) {
  const sale = shop.square.tillSale(variationId, 1, undefined, 'CASH');
  for (const part of [sale, sale.line_items[0]!]) Object.assign(part, taxed(price));
  return sale;
}

test.for([
  { price: 5000, refunded: 0 },
  { price: 1500, refunded: 350 },
])('an online order is exchanged at the till for $price cents of goods', async (exchange) => {
  const { price, refunded } = exchange;
  // The shirt paid no tax, and the new goods pay a tenth.
  await saveTaxRates(owner, { NY: '10' }).expect(200);
  const [shirt, other] = [await offer({ price: 2000 }), await offer({ price })];
  const bought = await buy(shop, { [shirt.id]: 1 });
  await desk.ship(bought.number).expect(200);
  const inExchangeFor = sellTaxed(other.variationId, price);
  shop.square.tillReturn({ ...orderOf(bought), total_money: usd(2000) }, { inExchangeFor });
  // Only what the new goods do not use up goes back to the card.
  if (refunded) shop.square.refund(bought.payment, refunded);
  await pollRefunds(shop.deps);
  await readSales();
  expect(await books()).toMatchObject({
    income: bought.total + price,
    refunds: 2000,
    taxOwed: price / 10,
  });
});

test('an exchange for cheaper goods gives back all the tax that was paid online', async () => {
  const [coat, shirt] = [await offer({ price: 10_000 }), await offer({ price: 2000 })];
  const bought = await buy(shop, { [coat.id]: 1 });
  await desk.ship(bought.number).expect(200);
  const inExchangeFor = sellTaxed(shirt.variationId, 2000);
  shop.square.tillReturn({ ...orderOf(bought), ...taxed(10_000) }, { inExchangeFor });
  shop.square.refund(bought.payment, 8800);
  await pollRefunds(shop.deps);
  await readSales();
  expect(await books()).toMatchObject({ refunds: 10_000, taxOwed: 200 });
});

test.for(["a refund from Square's dashboard", 'a chargeback'])(
  '%s is shared among what was not yet refunded',
  async (way) => {
    const sticker = (await editor.create('Sticker', { price: '5' })).variants[0]!.id;
    const { number, payment, total } = await buy(shop, { [poster]: 1, [sticker]: 1 });
    const rest = total - (await desk.refund(number, [1, 0])).body.refunded;
    if (way === 'a chargeback') shop.square.dispute(payment, 'LOST').amount_money = usd(rest);
    else shop.square.refund(payment, rest);
    await pollRefunds(shop.deps);
    await followPaidOrders(shop.deps);
    const { parts } = await read('books/parts', { by: 'product' });
    expect(parts.map(({ income, refunds }) => income - refunds)).toEqual([0, 0]);
  },
);

test('a part chargeback is of the product that she records it for', async () => {
  const pin = (await editor.create('Pin', { price: '100' })).variants[0]!.id;
  const { number, payment } = await buy(shop, { [poster]: 1, [pin]: 1 });
  shop.square.dispute(payment, 'LOST').amount_money = usd(2200);
  await followPaidOrders(shop.deps);
  await desk.refund(number, [1, 0], { chargeback: true });
  await desk.refund(number, [0, 1], { postage: true });
  const { parts } = await read('books/parts', { by: 'product' });
  expect(parts.map(({ income, refunds }) => income - refunds)).toEqual([0, 0]);
});

test('a payment that was only a part has its fee, and is no income to charge back', async () => {
  const { token, link } = await shop.hold(poster);
  const payment = shop.square.pay(link, { amount: 1000 });
  await shop.expire(token, '2 h');
  shop.square.dispute(payment, 'LOST');
  await followPaidOrders(shop.deps);
  expect(await books()).toMatchObject({ income: 0, refunds: 0, fees: feeOn(1000) });
});

test('a gift card is income when it is spent, and has its fee when it is sold', async () => {
  const { variationId } = await offer({ price: 2000 });
  shop.square.giftCardSale(5000);
  shop.square.tillReturn(shop.square.giftCardSale(1000));
  shop.square.tillSale(variationId, 1, undefined, 'SQUARE_GIFT_CARD');
  await readSales();
  const { total } = await buy(shop, { [poster]: 1 }, { byGiftCard: true });
  await readFees();
  expect(await books()).toMatchObject({
    income: 2000 + total - 200,
    refunds: 0,
    fees: feeOn(5000) + feeOn(1000),
    gaps: { unknownFees: 0, uncostedUnits: 2 },
  });
});

test('a chargeback counts once it is lost, online or at the till', async () => {
  const { variationId } = await offer({ name: 'Mug', price: 1500 });
  shop.square.tillSale(variationId);
  await readSales();
  const [lost, won] = [await buy(shop, { [poster]: 1 }), await buy(shop, { [poster]: 1 })];
  const disputes = [lost.payment, won.payment, shop.square.state.tillPayments.at(-1)!].map(
    (payment) => shop.square.dispute(payment),
  );
  await followPaidOrders(shop.deps);
  expect(await books()).toMatchObject({ refunds: 0, gaps: { chargebacks: 3 } });

  for (const [index, state] of ['LOST', 'WON', 'ACCEPTED'].entries()) {
    disputes[index]!.state = state;
  }
  await followPaidOrders(shop.deps);
  const all = await books();
  expect(all).toMatchObject({ refunds: lost.total + 1500, gaps: { chargebacks: 0 } });
  await expectRowsAddUp(all);
  const { parts } = await read('books/parts', { by: 'product' });
  expect(parts).toMatchObject([
    { name: 'Poster', refunds: 2000 },
    { name: 'Mug', refunds: 1500 },
  ]);
});

test('recording a lost chargeback closes its order, and counts the money once', async () => {
  const { number, payment, total } = await buy(shop, { [poster]: 2 });
  const dispute = shop.square.dispute(payment);
  await followPaidOrders(shop.deps);
  expect((await desk.refund(number, [1], { chargeback: true })).body.code).toBe('NOT_CHARGED_BACK');
  // She records it before the shop's next look at Square.
  dispute.state = 'LOST';
  await desk.refund(number, [1], { chargeback: true });
  const { body } = await desk.refund(number, [1], { postage: true, chargeback: true });
  await followPaidOrders(shop.deps);
  expect(body.status).toBe('refunded');
  const all = await books();
  expect(all).toMatchObject({ refunds: total - 400, taxOwed: 0 });
  await expectRowsAddUp(all);
  expect((await read('books/parts', { by: 'product' })).parts).toMatchObject([{ refunds: 4000 }]);
});

test('what she pays back herself counts beside a lost chargeback', async () => {
  const { number, payment } = await buy(shop, { [poster]: 2 });
  shop.square.dispute(payment, 'LOST').amount_money = usd(2200);
  await followPaidOrders(shop.deps);
  expect((await desk.refund(number, [2], { chargeback: true })).body.code).toBe('NOT_CHARGED_BACK');
  await desk.refund(number, [1], { elsewhere: true });
  expect((await books()).refunds).toBe(2200 + 2000);
});

test('a tip that was refunded moves with its order to another state', async () => {
  await saveTaxRates(owner, { MA: '10', NY: '10' }).expect(200);
  const { number } = await buy(shop, { [poster]: 1 }, {}, { tip: 500 });
  await desk.refund(number, [0, 1]);
  await desk.edit(number, { shipTo: { ...ADDRESS, state: 'NY', zip: '10001' } }).expect(200);
  const { byState } = await read('numbers');
  const tipsIn = (state: string) => byState.find(({ key }) => key === state)?.tipsRefunded ?? 0;
  expect([tipsIn('MA'), tipsIn('NY')]).toEqual([0, 500]);
});

test('a tax that is included in the price is owed, and is no income', async () => {
  await saveTaxRates(owner, {}).expect(200);
  const taxes = [shop.square.addTax(10, 'INCLUSIVE')];
  const [cape, hat] = [
    await offer({ name: 'Cape', price: 1000, taxes }),
    await offer({ price: 500 }),
  ];
  const { number, payment, total } = await buy(shop, { [cape.id]: 3, [hat.id]: 1 });
  const { lines, shipping } = await desk.read(number);
  expect(await books()).toMatchObject({ income: 3227 + shipping, taxOwed: 273 });

  await desk.refund(
    number,
    lines.map(({ name }) => Number(name === 'Cape')),
  );
  expect(await books()).toMatchObject({ refunds: 909, taxOwed: 182 });
  expect((await read('books/parts', { by: 'product' })).parts[0]).toMatchObject({
    income: 2727,
    refunds: 909,
  });
  expect((await read('numbers')).all).toMatchObject({ subtotal: 3227, tax: 273, taxRefunded: 91 });
  await shop.sql(`update orders set mode = 'production'`);
  const [, sale, refund] = cellsOf((await get('taxes.csv')).text);
  expect([sale![6], sale![8], refund![12]].map(Number)).toEqual([32.27, 2.73, 0.91]);
  await shop.sql('update orders set mode = $1', shop.deps.payments.mode);

  shop.square.refund(payment, total - 1000);
  await pollRefunds(shop.deps);
  expect(await books()).toMatchObject({ refunds: 3227 + shipping, taxOwed: 0 });

  // Her own products include it too, alone or beside Square's, and a tip does not.
  await buy(shop, { [poster]: 1 }, {}, { tip: 500 });
  const mixed = await buy(shop, { [poster]: 1, [cape.id]: 1 });
  expect([(await desk.read(mixed.number)).tax, (await books()).taxOwed]).toEqual([0, 182 * 2 + 91]);
});

test('a save can be repeated, however its cost was typed', async () => {
  const opened = await editor.open((await editor.create('Badge', { price: '5' })).id);
  const save = (cost: string) => editor.save(opened, {}, { cost, price: '$6' });
  await save('$2.47').expect(200);
  await save('$2.47').expect(200);
  expect((await save('$2.48').expect(409)).body.code).toBe('PRODUCT_CHANGED');
});

test('a run counts its pre-orders and its expenses, and not the cost of what was never made', async () => {
  const charm = await editor.create('Charm', { price: '15', stock: '0', cost: '5' });
  const { id, step } = await openRun(editor, charm.id);
  const kept = await buy(shop, { [charm.variants[0]!.id]: 2 });
  const gone = await buy(shop, { [charm.variants[0]!.id]: 1 });
  shop.square.refund(gone.payment, gone.total);
  await pollRefunds(shop.deps);
  await spend({ name: 'Sample', amount: '12', runId: id }).expect(201);
  const [run] = (await read('books/parts', { by: 'run' })).parts;
  const fees = feeOn(kept.total) + feeOn(gone.total);
  expect(run).toMatchObject({
    id,
    income: 4500,
    refunds: 1500,
    goodsCost: 1000,
    expenses: 1200,
    fees,
  });
  await expectRowsAddUp(run, { by: 'run', id });

  // A lost parcel is replaced, and so is its replacement.
  await step('close');
  await step('arrived', {});
  const restock = { id: randomUUID(), units: 2 };
  await editor.post(`/variants/${charm.variants[0]!.id}/restock`, restock).expect(200);
  let lost = kept.number;
  for (const goodsCost of [1500, 2000]) {
    const { lines } = (await desk.ship(lost, trackingOf(lost)).expect(200)).body;
    const again = { id: randomUUID(), lines: [{ id: lines[0].id, quantity: 1 }] };
    lost = (
      await owner
        .post(`${desk.path(lost)}/replacement`)
        .send(again)
        .expect(200)
    ).body.number;
    expect((await read('books/parts', { by: 'run' })).parts).toMatchObject([{ goodsCost }]);
  }
});

test('a run does not bear the replacement of a sale from the shelf that shared a parcel', async () => {
  const { id, variants } = await editor.create('Key', { price: '15', stock: '0', cost: '5' });
  const key = variants[0]!.id;
  const { step } = await openRun(editor, id);
  const early = await buy(shop, { [key]: 1 });
  await step('close');
  await step('arrived', {});
  await editor.post(`/variants/${key}/restock`, { id: randomUUID(), units: 2 }).expect(200);
  const late = await buy(shop, { [key]: 1 });
  await combine(early.number, late.number).expect(200);
  const { lines } = (await desk.ship(late.number).expect(200)).body;
  const again = { id: randomUUID(), lines: [{ id: lines[0].id, quantity: 1 }] };
  await owner
    .post(`${desk.path(late.number)}/replacement`)
    .send(again)
    .expect(200);
  const { parts } = await read('books/parts', { by: 'run' });
  expect(parts.find(({ name }) => name.includes('Key')).goodsCost).toBe(500);
});

test('a label costs when it is bought, until its refund comes, and a sample costs nothing', async () => {
  const { number } = await buy(shop, { [poster]: 1 });
  await desk.ship(number).expect(200);
  await shop.sql(
    `insert into bought_labels (id, parcel_id, state, made_for, is_test, rate_id, service_name, cost, bought_at, refunded_at)
     select gen_random_uuid(), parcels.id, label.state, '{}', is_test, cost, 'Ground', cost, bought::timestamptz, refunded
     from parcels, (values ('bought', false, 512, now(), null), ('refunded', false, 700, '2025-06-01Z', now()),
       ('bought', true, 90, now(), null), ('failed', false, 3, null, null)) as label (state, is_test, cost, bought, refunded)`,
  );
  expect((await books()).gaps.uncostedParcels, 'it left under another number').toBe(1);
  await shop.sql(`update bought_labels set tracking_number = $1 where cost = 512`, TRACKING);
  const all = await books();
  expect(all).toMatchObject({ postageCost: 512, gaps: { uncostedParcels: 0 } });
  expect(all.byMonth.map(({ postageCost }) => postageCost)).toEqual([700, -188]);
  await expectRowsAddUp(all);
});

test('an expense keeps its receipt, and is made once however often it is sent', async () => {
  const upload = (content: string) =>
    owner.post('/api/admin/expenses/receipts').attach('file', Buffer.from(content), 'receipt.pdf');
  expect((await upload('<html>').expect(400)).body.error).toContain(
    'neither a photograph nor a PDF',
  );
  const expense = { id: randomUUID(), receiptId: (await upload('%PDF-1.7').expect(201)).body.id };
  await Promise.all([spend(expense).expect(201), spend(expense).expect(201)]);
  await spend({ ...expense, name: 'Another' }).expect(409);
  expect((await read('expenses')).expenses).toMatchObject([{ ...expense, amount: 100 }]);
  await owner.delete(`/api/admin/expenses/${expense.id}`).expect(200);
  await owner
    .put(`/api/admin/expenses/${expense.id}`)
    .send({ day: TODAY, name: 'x', amount: '1' })
    .expect(404);
});

test('amounts and days are read as typed, or refused with the reason', async () => {
  for (const day of ['2025-3-4', '3/4/25', '03-04-2025', ' march 4th,2025', '4 Mar. 2025']) {
    await spend({ day, amount: ' $ 1,000.' }).expect(201);
  }
  const refused: [string, unknown[], RegExp][] = [
    [
      'day',
      ['2/30/2025', '13/4/2025', '4.3.2025', 'March 4', '0/0/25', 'Mayhem 4 2025'],
      /real day/,
    ],
    ['day', ['1/1/1999'], /between the years/],
    ['amount', ['12,50', '-5', '1.234', '1e3'], /such as 5/],
    ['amount', ['0', '100001', 12.5, null], /above 0|at most|whole number|required/],
    ['eventId', [randomUUID()], /no such event/],
    ['receiptId', [randomUUID()], /Upload it again/],
  ];
  for (const [field, values, reason] of refused) {
    for (const value of values) {
      expect((await spend({ [field]: value }).expect(400)).body.fields[field]).toMatch(reason);
    }
  }
  expect((await books({ from: '2025-03-04', to: '2025-03-04' })).expenses).toBe(500_000);
  for (const path of ['books', 'ledger.csv', 'schedule-c.csv']) {
    const { body } = await get(path, { from: '10/1/2025', to: '9/30/2025' }).expect(400);
    expect(body.error).toBe('The last day is before the first');
  }
});
