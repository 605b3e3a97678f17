// Refunds in Square's dashboard, saying what they were for, and chargebacks.
import { dollars, move, pathOf } from '../move.ts';
import { worthOf } from '../prices.ts';
import { awaitsRefund, refundEmptiedParcel } from '../pre-orders.ts';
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

/** What a part refund could be for. Each fits in any one of the order's payments, and leaves some of it. */
function partsOf(order: Order) {
  // Where the goods were free, any refund is of postage.
  const postage = withTax(order, postageKept(order));
  const forGoods = order.total - postage - gotBack(order);
  const parts: [Refund['meant'], number][] = [
    ['nothing', forGoods >= GOODWILL ? GOODWILL : 0],
    ['postage', postage],
    ...refundableUnits(order).map((unit): [Refund['meant'], number] => [
      unit.good,
      worthOf(order, [unit]),
    ]),
  ];
  const most = Math.floor(order.total / order.payments) - gotBack(order) - GOODWILL;
  return parts.filter(([, amount]) => amount > 0 && amount < most);
}

export const refundPartInDashboard = move({
  weight: 3,
  targets: (world) =>
    inDashboard(world).filter((order) => !hasUnexplainedRefund(order) && partsOf(order).length > 0),
  async play({ world, square, pick, say }, order) {
    const [meant, amount] = pick(partsOf(order));
    const cents = Math.round(amount);
    say(
      `The owner refunds ${dollars(cents)} of #${order.number} in Square's dashboard, for: ${meant}`,
    );
    square.refund(paymentsOf(square, order)[0]!, cents);
    const wish = { units: [], postage: 0, restock: false, by: 'dashboard' as const };
    completeRefund(world, order, Object.assign(startRefund(order, wish, amount), { meant }));
    askOwner(world, order);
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
