// The world's own books, in cents. After each step the shop's must be the same.
import { parse } from 'csv-parse/sync';
import { agree } from './disagreement.ts';
import { type Chargeback, isLost } from './moves/chargebacks.ts';
import { takingsOfCommissions } from './moves/commissions.ts';
import { takingsOfPurchases } from './moves/downloads.ts';
import { taxIncludedIn } from './prices.ts';
import { type Good, START } from './setting.ts';
import type { Stage } from './stage.ts';
import {
  dayOf,
  gotBack,
  type Order,
  paidForGoods,
  paidOrders,
  refundsOf,
  sum,
  type TillSale,
  withTax,
  type World,
} from './world.ts';

export interface Books {
  /** What one of each costs her now. */
  costs: Partial<Record<Good, number>>;
  expenses: { id: number; key: string; amount: number; isPostage: boolean }[];
  chargebacks: Chargeback[];
}

/** Money that came in, and what went back of it. Both include their tax. */
interface Takings {
  paid: number;
  tax: number;
  back: number;
  taxBack: number;
}

/** Neither a discount's odd cent nor the tax in a bare amount has one right share. */
const hasOpenSplit = (order: Order) =>
  refundsOf(order, 'completed').some(({ by }) => order.code === 'TEN' || by === 'dashboard');

/** Where the split is open, the books must follow the tax file, which has a check of its own. */
async function takingsOfOrders({ call }: Stage, world: World, days: string): Promise<Takings[]> {
  const orders = paidOrders(world);
  const isWhole = (order: Order) => gotBack(order) > order.total - 0.01;
  const isOpen = (order: Order) => hasOpenSplit(order) && !isWhole(order);
  const file = orders.some(isOpen) ? await call(`GET /admin/taxes.csv?${days}`) : '';
  const rows = parse<Record<string, string>>(file, { columns: true, bom: true });
  return orders.map((order) => {
    const { total: paid, tax, number } = order;
    if (isWhole(order)) return { paid, tax, back: paid, taxBack: tax };
    if (isOpen(order)) {
      const own = rows.filter((row) => row.Order === String(number));
      const filed = (column: string) => 100 * sum(own.map((row) => Number(row[column])));
      return { paid, tax, back: filed('Refunds'), taxBack: filed('Tax refunded') };
    }
    const postage = sum(refundsOf(order, 'completed').map((one) => one.postage));
    const forGoods = gotBack(order) - withTax(order, postage);
    const onGoods = forGoods && (forGoods * (tax - order.postageTax)) / paidForGoods(order);
    return {
      paid,
      tax,
      back: gotBack(order),
      taxBack: onGoods + withTax(order, postage) - postage,
    };
  });
}

function takingsAtTill({ amount }: TillSale): Takings {
  const [paid, back] = [Math.max(0, amount), Math.max(0, -amount)];
  return { paid, tax: taxIncludedIn(paid), back, taxBack: taxIncludedIn(back) };
}

/** A cost changes only in a step of its own, so whatever is new was sold at the present one. */
function freezeCosts({ orders, tillSales, books }: World) {
  for (const sold of [...orders.flatMap(({ units }) => units), ...tillSales]) {
    sold.cost ??= (sold.good && books.costs[sold.good]) ?? 0;
  }
}

export async function checkBooks(stage: Stage, world: World) {
  const { payments, tillPayments } = stage.square.state;
  const { tillSales, books } = world;
  const newAtTill = tillSales.filter(({ isRead }) => !isRead).length;
  for (const sale of tillSales) sale.isRead = true;
  freezeCosts(world);
  if (newAtTill > 0) {
    // The fake sends no webhook for such a sale, which would have the shop read the till.
    await stage.shop.queueJob('read_till');
    await stage.settle();
  }

  const days = `from=${dayOf(START)}&to=${dayOf(world.now)}`;
  const takings = [
    ...(await takingsOfOrders(stage, world, days)),
    ...takingsOfPurchases(world),
    ...takingsOfCommissions(world),
    ...tillSales.map(takingsAtTill),
  ];
  const all = (part: keyof Takings) => Math.round(sum(takings.map((one) => one[part])));
  const spent = (isPostage: boolean) =>
    sum(books.expenses.map((one) => (one.isPostage === isPostage ? one.amount : 0)));
  const shown = await stage.call(`GET /admin/books?${days}`);

  // The fee of a sale at the till may take until the next step, so long as the books say so.
  const unknownFees = Math.min(shown.gaps.unknownFees, newAtTill);
  const charged = [...payments, ...tillPayments.slice(0, tillPayments.length - unknownFees)];
  const units = paidOrders(world).flatMap((order) => order.units);
  const lost = books.chargebacks.filter(isLost);
  const costs = {
    // The tax in a chargeback stays owed.
    refunds: all('back') - all('taxBack') + sum(lost.map((one) => one.amount - one.recorded)),
    fees: sum(
      charged.flatMap((one) => one.processing_fee ?? []).map((fee) => fee.amount_money.amount),
    ),
    // A label that is voided costs until Shippo pays it back.
    postageCost:
      spent(true) +
      sum(stage.shippo.transactions.map(({ status, cost }) => (status === 'REFUNDED' ? 0 : cost))),
    goodsCost:
      sum(units.map(({ cost, isCostBack }) => (isCostBack ? 0 : cost!))) +
      sum(tillSales.map(({ cost, quantity }) => cost! * quantity)),
    expenses: spent(false),
  };
  const income = all('paid') - all('tax');
  const right = {
    income,
    ...costs,
    profit: income - sum(Object.values(costs)),
    taxOwed: all('tax') - all('taxBack'),
    unknownFees,
  };
  const figures = { ...shown, ...shown.gaps };
  agree(
    'money',
    'The books',
    Object.fromEntries(Object.keys(right).map((name) => [name, figures[name]])),
    right,
  );
}
