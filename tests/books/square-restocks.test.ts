// A unit of an online order that she restocks in Square comes back once, in stock and in cost.
import { beforeEach, expect, test } from 'vitest';
import { usd } from '../support/fake-square/state.ts';
import { inDays, openRun } from '../support/launches.ts';
import { buy } from '../support/orders.ts';
import { startShippingShop } from '../support/shipping-shop.ts';

const { shop, desk, editor, runQueued } = await startShippingShop();
type Bought = Awaited<ReturnType<typeof buy>>;

beforeEach(async () => {
  await shop.sql('truncate till_sales cascade');
  shop.square.state.tillOrders.length = 0;
});

/** It sells for $20, and costs her $7. */
async function offerMug(stock: number) {
  const mug = await shop.offer({ stock, price: 2000 });
  const [row] = await shop.sql('select product_id from variants where id = $1', mug.id);
  await editor.save(await editor.open(row.product_id), {}, { cost: '7' }).expect(200);
  return { ...mug, productId: row.product_id as string };
}

async function shipMugs(quantity: number) {
  const mug = await offerMug(20);
  const bought = await buy(shop, { [mug.id]: quantity });
  const { shipping } = (await desk.ship(bought.number).expect(200)).body;
  await shop.recount();
  return { mug, bought, shipping };
}

function restockOne({ payment }: Bought, more = {}) {
  const sale = shop.square.orders.find(({ id }) => id === payment.order_id)!;
  const total_money = usd(2000);
  const line_items = [{ ...sale.line_items[0]!, quantity: '1', total_money }];
  shop.square.tillReturn({ ...sale, total_money, line_items }, { restock: true, ...more });
}

function refundAndRestockOne(bought: Bought, amount = 2000) {
  const refund = shop.square.refund(bought.payment, amount);
  restockOne(bought);
  return refund;
}

const hearOfRefunds = () => shop.chore('poll_refunds');
const readTill = () => shop.chore('read_till');

/** Her answer for the first refund of this amount that awaits one: a mug, or else the postage. */
async function explain({ number }: Bought, { amount = 2000, restock = true } = {}) {
  const { lines, refunds } = await desk.read(number);
  const { id } = refunds.find((one) => one.amount === amount && one.likelyPurpose)!;
  const purpose =
    amount === 2000
      ? { lines: [{ id: lines[0]!.id, quantity: 1 }], restock }
      : { lines: [], postage: true };
  await desk.owner
    .put(`${desk.path(number)}/refunds/${id}/purpose`)
    .send(purpose)
    .expect(200);
}

async function readCounts() {
  await shop.recount();
  await shop.syncEverything();
}

async function expectLeft(
  mug: { id: string; variationId: string },
  { count, sold }: { count: number; sold: number },
) {
  await readTill();
  await readCounts();
  const days = { from: inDays(-2), to: inDays(2) };
  const { body } = await desk.owner.get('/api/admin/books').query(days).expect(200);
  const [{ at_home: here }] = await shop.sql('select at_home from variants where id = $1', mug.id);
  expect({ here, inSquare: shop.square.count(mug.variationId), cost: body.goodsCost }).toEqual({
    here: count,
    inSquare: count,
    cost: 700 * sold,
  });
}

test.for(['before', 'after'])('Square is read %s she restocks it here too', async (when) => {
  const { mug, bought } = await shipMugs(3);
  refundAndRestockOne(bought);
  await hearOfRefunds();
  if (when === 'before') await readTill();
  await explain(bought);
  await expectLeft(mug, { count: 18, sold: 2 });
});

test('it is not on sale twice while the next reading of the till is minutes away', async () => {
  const { mug, bought } = await shipMugs(2);
  refundAndRestockOne(bought);
  await hearOfRefunds();
  await runQueued('read_till');
  await explain(bought);
  await readCounts();
  expect(await shop.stock(mug.id)).toBe(19);

  restockOne(bought);
  await desk.refund(bought.number, [1], { elsewhere: true, restock: true });
  await runQueued('read_till');
  await readCounts();
  expect(await shop.stock(mug.id)).toBe(20);
});

test('one unit is restocked only in Square, and another only here', async () => {
  const { mug, bought } = await shipMugs(3);
  refundAndRestockOne(bought);
  await hearOfRefunds();
  await readTill();
  await explain(bought, { restock: false });
  await desk.refund(bought.number, [1], { elsewhere: true, restock: true });
  await expectLeft(mug, { count: 19, sold: 1 });
});

test('a refund of postage at the same time is not taken for its refund', async () => {
  const { mug, bought, shipping } = await shipMugs(3);
  shop.square.settings.refundStatus = 'PENDING';
  const refunds = [shop.square.refund(bought.payment, shipping), refundAndRestockOne(bought)];
  await hearOfRefunds();
  await readTill();
  for (const refund of refunds) shop.square.settleRefund(refund, 'COMPLETED');
  await hearOfRefunds();
  await explain(bought, { amount: shipping });
  await explain(bought);
  await expectLeft(mug, { count: 18, sold: 2 });
});

test('one that came back in an exchange is not the one that she refunds later', async () => {
  const { mug, bought } = await shipMugs(2);
  const other = await shop.offer({ price: 2000 });
  restockOne(bought, { inExchangeFor: shop.square.tillSale(other.variationId, 1) });
  await readTill();
  await desk.refund(bought.number, [1], { elsewhere: true, restock: true });
  await expectLeft(mug, { count: 20, sold: 0 });
});

test.for([
  { when: 'before', restock: true },
  { when: 'before', restock: false },
  { when: 'after', restock: true },
  { when: 'after', restock: false },
])('a pre-order, read $when her answer (restock: $restock)', async ({ when, restock }) => {
  const mug = await offerMug(0);
  const run = await openRun(editor, mug.productId);
  const bought = await buy(shop, { [mug.id]: 3 });
  await shop.recount();
  refundAndRestockOne(bought);
  await hearOfRefunds();
  if (when === 'before') await readCounts().then(readTill);
  await explain(bought, { restock });
  await readCounts().then(readTill);
  await run.step('close');
  await run.step('arrived', {});
  await expectLeft(mug, { count: 0, sold: 2 });
});

test.for([
  { unit: 'oversold', first: 'refund' },
  { unit: 'oversold', first: 'count' },
  { unit: 'pre-ordered', first: 'refund' },
  { unit: 'pre-ordered', first: 'count' },
])('a unit that was $unit is refunded whole, with the $first heard first', async (story) => {
  const isOversold = story.unit === 'oversold';
  const mug = await offerMug(isOversold ? 1 : 0);
  if (!isOversold) await openRun(editor, mug.productId);
  const bought = await buy(shop, { [mug.id]: 1 });
  if (isOversold) shop.square.tillSale(mug.variationId, 1);
  await readCounts();
  refundAndRestockOne(bought, bought.total);
  if (story.first === 'count') await readCounts();
  await hearOfRefunds();
  await readCounts();
  await expectLeft(mug, { count: 0, sold: isOversold ? 1 : 0 });
});
