// Gift cards, returns and chargebacks at Square's till.
import { move, type Turn } from '../move.ts';
import type { Good } from '../setting.ts';
import { owed, runningEvents, runOf, tableOf, type TillSale, type World } from '../world.ts';
import { dispute } from './chargebacks.ts';

const openSales = (world: World) =>
  world.tillSales.flatMap((sale, id) => (sale.key ? { id, sale } : []));

/** Nothing more is done to it after this. */
function takeSale({ square }: Turn, sale: TillSale) {
  const order = square.state.tillOrders.find(({ id }) => id === sale.key)!;
  delete sale.key;
  return order;
}

export const sellGiftCard = move({
  weight: 1,
  targets: (world) => [world],
  async play({ square, say }, world) {
    say('The till sells a gift card');
    const { id: key } = square.giftCardSale(2500);
    world.tillSales.push({ key, quantity: 0, amount: 0, during: [] });
  },
});

/** Otherwise a rise in Square's count could be one of several things. */
export const isAllAtHome = (world: World, good: Good) =>
  world.stock[good].shelf >= 0 &&
  owed(world, good) === 0 &&
  !runOf(world, good) &&
  !tableOf(world, good) &&
  world.events.every(({ tables }) => tables.every((one) => one.good !== good || !one.missing));

export const returnAtTill = move({
  weight: 3,
  targets: openSales,
  async play(turn, { sale }) {
    const { world, square, pick, say } = turn;
    const { good, cost, amount } = sale;
    const restock = good !== undefined && isAllAtHome(world, good) && pick([true, true, false]);
    say(`The till takes back a sale of ${good ?? 'gift card'}s${restock ? ', and restocks' : ''}`);
    square.tillReturn(takeSale(turn, sale), { restock });
    const quantity = restock ? -sale.quantity : 0;
    if (good) world.stock[good].shelf -= quantity;
    world.tillSales.push({ good, quantity, cost, amount: -amount, during: runningEvents(world) });
  },
});

export const chargeBackAtTill = move({
  weight: 1,
  targets: openSales,
  async play(turn, { sale }) {
    turn.say(`A bank disputes a sale of ${sale.good ?? 'gift card'}s at the till`);
    const { id } = takeSale(turn, sale);
    dispute(
      turn,
      turn.square.state.tillPayments.find(({ order_id }) => order_id === id)!,
    );
  },
});
