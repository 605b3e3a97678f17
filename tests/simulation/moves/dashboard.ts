// Refunds in Square's dashboard, saying what they were for, and chargebacks.
import { dollars, move, pathOf, type Turn } from '../move.ts';
import { worthOf } from '../prices.ts';
import { awaitsRefund, refundEmptiedParcel } from '../pre-orders.ts';
import { MINUTE } from '../setting.ts';
import { paymentsOf } from '../square-books.ts';
import {
  dayOf,
  gotBack,
  hasUnexplainedRefund,
  inWords,
  isRefunding,
  type Order,
  paidOrders,
  postageKept,
  type Refund,
  statusOf,
  unsent,
  withTax,
  type World,
} from '../world.ts';
import { dispute } from './chargebacks.ts';
import {
  completeRefund,
  fillForm,
  hasMoneyLeft,
  putBack,
  refundableUnits,
  startRefund,
  takesRefunds,
} from './refunds.ts';
import { isAllAtHome } from './till.ts';

const GOODWILL = 110;

/** Square's dashboard does not know what she paid by hand. */
const inDashboard = (world: World) =>
  paidOrders(world).filter(
    (order) =>
      order.total > 0 &&
      hasMoneyLeft(order) &&
      takesRefunds(order) &&
      order.refunds.every(({ by }) => by !== 'by hand'),
  );

const leftOf = ({ amount_money, refunded_money }: ReturnType<typeof paymentsOf>[number]) =>
  amount_money.amount - (refunded_money?.amount ?? 0);

function askOwner(world: World, order: Order) {
  if (unsent(order).length > 0) world.dueToOwner.push('What was the refund for');
}

export const refundAllInDashboard = move({
  weight: 1,
  targets: inDashboard,
  async play({ world, square, say }, order) {
    say(`The owner refunds all that is left of #${order.number} in Square's dashboard`);
    const payments = paymentsOf(square, order).filter((payment) => leftOf(payment) > 0);
    for (const payment of payments) square.refund(payment, leftOf(payment));
    // The first of two is a part refund when the shop hears of it.
    if (payments.length > 1) askOwner(world, order);
    const units = order.units.filter(({ refund }) => !refund);
    const wish = { units, postage: postageKept(order), restock: false, by: 'dashboard' as const };
    completeRefund(world, order, startRefund(order, wish, order.total - gotBack(order)));
    for (const refund of order.refunds) delete refund.meant;
  },
});

type Part = [meant: Refund['meant'], amount: number];

/** What a part refund could be for. Each fits in any one of the order's payments, and leaves some of it. */
function partsOf(order: Order) {
  // Where the goods were free, any refund is of postage.
  const postage = withTax(order, postageKept(order));
  const forGoods = order.total - postage - gotBack(order);
  const parts: Part[] = [
    ['nothing', forGoods >= GOODWILL ? GOODWILL : 0],
    ['postage', postage],
    ...refundableUnits(order).map((unit): Part => [unit.good, worthOf(order, [unit])]),
  ];
  const most = Math.floor(order.total / order.payments) - gotBack(order) - GOODWILL;
  return parts.filter(([, amount]) => amount > 0 && amount < most);
}

function refundPart({ world, square, say }: Turn, order: Order, [meant, amount]: Part) {
  const cents = Math.round(amount);
  say(
    `The owner refunds ${dollars(cents)} of #${order.number} in Square's dashboard, for: ${meant}`,
  );
  square.refund(paymentsOf(square, order)[0]!, cents);
  const wish = { units: [], postage: 0, restock: false, by: 'dashboard' as const };
  completeRefund(world, order, Object.assign(startRefund(order, wish, amount), { meant }));
  askOwner(world, order);
}

export const refundPartInDashboard = move({
  weight: 3,
  targets: (world) =>
    inDashboard(world).filter((order) => !hasUnexplainedRefund(order) && partsOf(order).length > 0),
  async play(turn, order) {
    refundPart(turn, order, turn.pick(partsOf(order)));
  },
});

const keychainOf = (order: Order) => partsOf(order).find(([meant]) => meant === 'keychain');

export const restockInSquare = move({
  weight: 8,
  targets: (world) =>
    inDashboard(world).filter(
      (order) =>
        statusOf(order) === 'shipped' &&
        // Square may never count the sale of an order that it had cancelled.
        !order.wasPaidLate &&
        !hasUnexplainedRefund(order) &&
        keychainOf(order) &&
        isAllAtHome(world, 'keychain'),
    ),
  async play(turn, order) {
    const { world, square, ids, network, pick, say } = turn;
    refundPart(turn, order, keychainOf(order)!);
    say('She restocks it in Square');
    const sale = square.order(order.link);
    const line = sale.line_items.find((one) => one.catalog_object_id === ids.keychain.variation)!;
    square.tillReturn({ ...sale, line_items: [{ ...line, quantity: '1' }] }, { restock: true });
    const unit = refundableUnits(order).find(({ good }) => good === 'keychain')!;
    Object.assign(unit, { isPutBack: true, isCostBack: true });
    world.stock.keychain.shelf++;
    // She may answer before the shop next reads the till, which it does this often.
    if (!network.losesWebhooks && pick([false, true])) {
      await turn.settle();
      await explainRefund.play(turn, order);
    }
    world.now += 5 * MINUTE;
  },
});

export const explainRefund = move({
  weight: 8,
  targets: (world) =>
    paidOrders(world).filter(
      (order) =>
        hasUnexplainedRefund(order) && !isRefunding(order) && statusOf(order) !== 'refunded',
    ),
  async play(turn, order) {
    const refund = order.refunds.find(({ meant }) => meant)!;
    const wasCalledOff = awaitsRefund(turn.world, order);
    refund.units = refundableUnits(order)
      .filter(({ good }) => good === refund.meant)
      .slice(0, 1);
    refund.restock = turn.pick([false, true]);
    const isPostage = refund.meant === 'postage';
    turn.say(
      `The owner says that the refund of #${order.number} was for ${inWords(refund.units) || refund.meant}` +
        (refund.restock ? ', and restocks' : ''),
    );
    const { lines, restock } = await fillForm(turn, order, refund);
    const { id } = (await turn.call(`GET ${pathOf(order)}`)).refunds.find(
      (one) => one.likelyPurpose,
    );
    await turn.call(`PUT ${pathOf(order)}/refunds/${id}/purpose`, {
      lines,
      postage: isPostage,
      restock,
    });
    delete refund.meant;
    if (isPostage) refund.postage = Math.round(refund.amount / withTax(order, 1));
    for (const unit of refund.units) unit.refund = refund;
    putBack(turn.world, refund);
    if (wasCalledOff) refundEmptiedParcel(turn.world, order);
    // Until its month is over, her answer corrects the refund's postage and tax.
    const restated = new RegExp(`^${dayOf(turn.world.now).slice(0, 7)}-..,Refund,${order.number},`);
    turn.world.filed = turn.world.filed.filter((row) => !restated.test(row));
  },
});

export const chargeBack = move({
  weight: 1,
  targets: (world) => inDashboard(world).filter(({ wasDisputed }) => !wasDisputed),
  async play(turn, order) {
    turn.say(`The buyer's bank disputes the first payment of #${order.number}`);
    dispute(turn, paymentsOf(turn.square, order)[0]!, order.number);
    order.wasDisputed = true;
    order.flags.add('disputed');
  },
});

export const dismissChargeback = move({
  weight: 4,
  targets: (world) => paidOrders(world).filter(({ flags }) => flags.has('disputed')),
  async play({ call, say }, order) {
    say(`The owner dismisses the chargeback of #${order.number}`);
    await call(`DELETE ${pathOf(order)}/flags/disputed`);
    order.flags.delete('disputed');
  },
});
