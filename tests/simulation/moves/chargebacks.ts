// A chargeback of any payment changes the books once it is lost.
import type { Payment } from '../../support/fake-square/wire.ts';
import { dollars, move, type Turn } from '../move.ts';
import { MINUTE } from '../setting.ts';

export interface Chargeback {
  id: number;
  /** Square's name for it. */
  key: string;
  amount: number;
  /** Its order, and how much of it she has since recorded there as a refund. */
  orderNumber?: number;
  recorded: number;
  outcome?: 'LOST' | 'ACCEPTED' | 'WON';
}

export function dispute({ world, square, id }: Turn, payment: Payment, orderNumber?: number) {
  const { amount } = payment.amount_money;
  const chargeback = { id, key: square.dispute(payment).id, amount, orderNumber, recorded: 0 };
  world.books.chargebacks.push(chargeback);
  return chargeback;
}

export const isLost = ({ outcome }: Chargeback) => outcome === 'LOST' || outcome === 'ACCEPTED';

export function decide(turn: Turn, chargeback: Chargeback, outcome: Chargeback['outcome'] & {}) {
  turn.say(`The chargeback of ${dollars(chargeback.amount)} is ${outcome.toLowerCase()}`);
  turn.square.state.disputes.find(({ id }) => id === chargeback.key)!.state = outcome;
  chargeback.outcome = outcome;
  // The shop asks Square this often.
  turn.world.now += 5 * MINUTE;
}

export const decideChargeback = move({
  weight: 2,
  targets: ({ books }) => books.chargebacks.filter(({ outcome }) => !outcome),
  async play(turn, chargeback) {
    decide(turn, chargeback, turn.pick(['LOST', 'ACCEPTED', 'WON']));
  },
});
