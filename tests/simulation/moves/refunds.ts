// Refunds that she makes in the shop.
import { randomUUID } from 'node:crypto';
import { agree } from '../disagreement.ts';
import { toLines } from '../lines.ts';
import { move, pathOf, type Turn } from '../move.ts';
import { roundingOf, sparePostage, worthOf } from '../prices.ts';
import { MINUTE } from '../setting.ts';
import { squareRefundsOf } from '../square-books.ts';
import {
  awaited,
  hasStrayPostage,
  hasUnexplainedRefund,
  inWords,
  isRefunding,
  mail,
  openOrders,
  type Order,
  paidForGoods,
  paidOrders,
  parcelOf,
  postageKept,
  type Refund,
  refundsOf,
  shipmentsOf,
  statusOf,
  sum,
  unique,
  unsent,
  withTax,
  type World,
} from '../world.ts';
import { isLost } from './chargebacks.ts';

type Wish = Pick<Refund, 'units' | 'postage' | 'restock' | 'by'>;

function amountOf(
  order: Order,
  wish: Wish,
  amount = worthOf(order, wish.units) + withTax(order, wish.postage),
) {
  const paidBack = sum(order.refunds.map((one) => (one.state === 'failed' ? 0 : one.amount)));
  return Math.min(amount, order.total - paidBack);
}

export function startRefund(order: Order, wish: Wish, amount?: number) {
  const refund: Refund = { ...wish, amount: amountOf(order, wish, amount), state: 'pending' };
  for (const unit of wish.units) unit.refund = refund;
  order.refunds.push(refund);
  return refund;
}

/** A unit that had not come is no longer owed, and nor is one that was surely oversold. */
export function putBack(world: World, { units, restock }: Refund) {
  for (const unit of units) {
    const stock = world.stock[unit.good];
    const tables = world.events.flatMap((event) => event.tables);
    const inDoubt = sum(tables.map(({ good, missing }) => (good === unit.good ? missing : 0)));
    const isDebt = !unit.shipment && stock.isCounted && stock.shelf + inDoubt < 0;
    if (unit.isPutBack || (!unit.isAwaited && !restock && !isDebt)) continue;
    unit.isPutBack = true;
    unit.isCostBack = restock || unit.isAwaited;
    if (!unit.isAwaited) stock.shelf++;
  }
}

export function completeRefund(world: World, order: Order, refund: Refund) {
  refund.state = 'completed';
  putBack(world, refund);
  mail(world, [order], 'refund', { mayRepeat: order.payments > 1 || refund.by === 'run' });
}

/** The refund form, as she would send it now. */
export async function fillForm(turn: Turn, order: Order, { units, postage, restock, by }: Wish) {
  const page = await turn.call(`GET ${pathOf(order)}`);
  const shipped = toLines(
    turn,
    page,
    units.filter(({ shipment }) => shipment),
  );
  return {
    id: randomUUID(),
    lines: toLines(turn, page, units).map((line) => ({
      ...line,
      shipped: shipped.find(({ id }) => id === line.id)?.quantity ?? 0,
    })),
    postage: postage > 0,
    postageAmount: postage > 0 && postage < postageKept(order) ? postage : undefined,
    restock,
    elsewhere: by === 'by hand',
    refundsSeen: page.refunds.length,
  };
}

async function requestRefund(turn: Turn, order: Order, wish: Wish) {
  await turn.call(`POST ${pathOf(order)}/refunds`, await fillForm(turn, order, wish));
  return startRefund(order, wish);
}

/** Those that have yet to arrive go first. */
export function refundableUnits(order: Order) {
  return order.units
    .filter(({ refund }) => !refund)
    .sort((a, b) => Number(b.isAwaited) - Number(a.isAwaited));
}

function chooseRefund({ pick, say }: Turn, order: Order, by: Refund['by']): Wish {
  const all = refundableUnits(order);
  const good = pick(unique(all.map((unit) => unit.good)));
  const ofGood = all.filter((unit) => unit.good === good);
  const units = pick([ofGood.slice(0, 1), ofGood.slice(0, 2), all]);
  const isAll = units.length === order.units.filter(({ refund }) => !refund).length;
  const postage = isAll ? pick([postageKept(order), 0]) : 0;
  const restock = pick([false, true]);
  const sent = units.filter(({ shipment }) => shipment).length;
  say(
    `The owner refunds ${inWords(units)} of #${order.number}${sent > 0 ? ` (${sent} had left)` : ''}` +
      `${postage > 0 ? ', with the postage' : ''}${restock ? ', and restocks' : ''}`,
  );
  return { units, postage, restock, by };
}

/** Square takes no more refunds of a payment once one has failed. */
export const takesRefunds = (order: Order) => refundsOf(order, 'failed').length === 0;

/** She refunds no more until she has said what a refund in Square's dashboard was for. */
export const hasMoneyLeft = (order: Order) =>
  statusOf(order) !== 'refunded' &&
  !isRefunding(order) &&
  !hasUnexplainedRefund(order) &&
  !order.flags.has('refund_failed');

const withUnitsToRefund = (world: World) =>
  paidOrders(world).filter((order) => hasMoneyLeft(order) && refundableUnits(order).length > 0);

export const refund = move({
  weight: 6,
  targets: (world) => withUnitsToRefund(world).filter(takesRefunds),
  async play(turn, order) {
    const wish = chooseRefund(turn, order, 'owner');
    completeRefund(turn.world, order, await requestRefund(turn, order, wish));
  },
});

/** A unit that has left, of a line that also has one waiting. */
const ambiguousUnit = (order: Order) =>
  refundableUnits(order).find(
    ({ good, shipment }) => shipment && unsent(order).some((unit) => unit.good === good),
  );

export const refundWithoutSayingWhich = move({
  weight: 1,
  targets: (world) =>
    withUnitsToRefund(world).filter((order) => takesRefunds(order) && ambiguousUnit(order)),
  async play(turn, order) {
    const unit = ambiguousUnit(order)!;
    turn.say(
      `The owner refunds a ${unit.good} of #${order.number}, but does not say if it had left`,
    );
    const form = await fillForm(turn, order, {
      units: [unit],
      postage: 0,
      restock: false,
      by: 'owner',
    });
    const lines = form.lines.map(({ id, quantity }) => ({ id, quantity }));
    await turn.refused(`POST ${pathOf(order)}/refunds`, { ...form, lines }, 'WHICH_UNITS');
  },
});

export const recordRefund = move({
  weight: 2,
  targets: withUnitsToRefund,
  async play(turn, order) {
    const wish = chooseRefund(turn, order, 'by hand');
    turn.say('She pays it by hand, and only records it');
    if (turn.pick([false, true])) {
      turn.say('Square is down');
      turn.square.fail('*', 503);
    }
    completeRefund(turn.world, order, await requestRefund(turn, order, wish));
    turn.square.recover('*');
  },
});

const lostChargebackOf = ({ books }: World, { number }: Order) =>
  books.chargebacks.find(
    (one) => one.orderNumber === number && isLost(one) && one.recorded < one.amount,
  );

export const recordLostChargeback = move({
  weight: 20,
  targets: (world) => withUnitsToRefund(world).filter((order) => lostChargebackOf(world, order)),
  async play(turn, order) {
    const wish = chooseRefund(turn, order, 'by hand');
    turn.say('She has lost its chargeback, and only records it');
    const lost = lostChargebackOf(turn.world, order)!;
    const route = `POST ${pathOf(order)}/refunds`;
    const form = { ...(await fillForm(turn, order, wish)), elsewhere: false, chargeback: true };
    if (amountOf(order, wish) > lost.amount - lost.recorded + roundingOf(order)) {
      await turn.refused(route, form, 'NOT_CHARGED_BACK');
      return;
    }
    const { refunds } = await turn.call(route, form);
    lost.recorded += refunds.find(({ id }) => id === form.id).amount;
    completeRefund(turn.world, order, startRefund(order, wish));
  },
});

const withOnePayment = (world: World) =>
  withUnitsToRefund(world).filter(
    (order) => takesRefunds(order) && order.payments === 1 && paidForGoods(order) > 0,
  );

export const refundAfterRefusal = move({
  weight: 1,
  targets: withOnePayment,
  async play(turn, order) {
    const wish = chooseRefund(turn, order, 'owner');
    turn.say('Square refuses it, and she tries again');
    turn.square.recover();
    turn.square.fail('refund', 400, 1);
    await turn.attempt(`POST ${pathOf(order)}/refunds`, await fillForm(turn, order, wish));
    completeRefund(turn.world, order, await requestRefund(turn, order, wish));
  },
});

export const refundSlowly = move({
  weight: 2,
  targets: (world) => withOnePayment(world).filter((order) => awaited(order).length <= 1),
  async play(turn, order) {
    const wish = chooseRefund(turn, order, 'owner');
    turn.say('Square keeps it pending');
    turn.square.settings.refundStatus = 'PENDING';
    await requestRefund(turn, order, wish);
    turn.square.settings.refundStatus = 'COMPLETED';
  },
});

export const endPendingRefund = move({
  weight: 6,
  targets: (world) => paidOrders(world).filter(isRefunding),
  async play({ world, square, network, pick, say }, order) {
    // The shop asks after an old refund only once an hour.
    if (network.losesWebhooks) world.now += 60 * MINUTE;
    const [refund] = refundsOf(order, 'pending') as [Refund];
    const status = pick(['COMPLETED', 'FAILED']);
    say(`The pending refund of #${order.number} ${status === 'FAILED' ? 'fails' : 'is paid out'}`);
    square.settleRefund(squareRefundsOf(square, order, 'PENDING')[0]!, status);
    if (status === 'COMPLETED') return completeRefund(world, order, refund);
    refund.state = 'failed';
    for (const unit of refund.units) delete unit.refund;
    order.flags.add('refund_failed');
  },
});

export const makeGoodFailedRefund = move({
  weight: 4,
  targets: (world) =>
    paidOrders(world).filter(
      (order) => order.flags.has('refund_failed') && !hasUnexplainedRefund(order),
    ),
  async play(turn, order) {
    turn.say(`The owner pays the failed refund of #${order.number} by hand, and records it`);
    const { units, postage, restock } = refundsOf(order, 'failed')[0]!;
    const wish = { units, postage, restock, by: 'by hand' } as const;
    completeRefund(turn.world, order, await requestRefund(turn, order, wish));
    order.flags.delete('refund_failed');
  },
});

export const refundSparePostage = move({
  weight: 6,
  targets: (world) =>
    openOrders(world).filter((order) => {
      const parcel = parcelOf(world, order);
      const isPlain = (one: Order) =>
        hasMoneyLeft(one) && takesRefunds(one) && shipmentsOf(one).length === 0;
      return (
        parcel.length > 1 &&
        !hasStrayPostage(world, order) &&
        parcel.every(isPlain) &&
        sparePostage(parcel) > 0
      );
    }),
  async play(turn, order) {
    const parcel = parcelOf(turn.world, order);
    turn.say(`The owner refunds the spare postage of the parcel of #${order.number}`);
    const { number, amount } = await turn.call(`GET ${pathOf(order)}/spare-postage`);
    agree(
      'money',
      'The spare postage',
      amount,
      Math.min(sparePostage(parcel), Math.max(...parcel.map(postageKept))),
    );
    const payer = parcel.find((one) => one.number === number)!;
    const wish = { units: [], postage: amount, restock: false, by: 'owner' as const };
    completeRefund(turn.world, payer, await requestRefund(turn, payer, wish));
  },
});
