import * as z from 'zod';
import { once, page, parse, refuse } from './protocol.ts';
import { LOCATION, newId, type State, usd } from './state.ts';
import type { Payment, Refund } from './wire.ts';

const refundRequest = z.strictObject({
  idempotency_key: z.string().min(1).max(45),
  payment_id: z.string(),
  amount_money: z.strictObject({ amount: z.int().min(1), currency: z.literal('USD') }),
  reason: z.string().max(192).optional(),
});

const listRequest = z.strictObject({
  begin_time: z.iso.datetime({ offset: true }).optional(),
  location_id: z.literal(LOCATION).optional(),
  sort_order: z.enum(['ASC', 'DESC']).optional(),
  cursor: z.string().optional(),
});

function claimed(state: State, payment: Payment) {
  return state.refunds
    .filter(({ payment_id }) => payment_id === payment.id)
    .filter(({ status }) => status === 'PENDING' || status === 'COMPLETED')
    .reduce((sum, { amount_money }) => sum + amount_money.amount, 0);
}

export function settleRefund(state: State, refund: Refund, status: Refund['status'] = 'COMPLETED') {
  const payment = state.payments.find(({ id }) => id === refund.payment_id)!;
  Object.assign(refund, { status, updated_at: state.now() });
  payment.refunded_money = usd(claimed(state, payment));
  state.emit('refund.updated', { refund });
}

export function makeRefund(state: State, payment: Payment, amount: number, reason?: string) {
  const ids = payment.refund_ids ?? [];
  if (payment.status !== 'COMPLETED' || ids.length >= 20) refuse(400, 'PAYMENT_NOT_REFUNDABLE');
  if (state.refunds.some(({ id, status }) => ids.includes(id) && status === 'FAILED')) {
    refuse(400, 'PAYMENT_NOT_REFUNDABLE');
  }
  if (claimed(state, payment) + amount > payment.amount_money.amount) {
    refuse(400, 'REFUND_AMOUNT_INVALID');
  }
  const refund: Refund = {
    id: newId('REFUND'),
    payment_id: payment.id,
    // A refund gets an order of its own.
    order_id: newId('ORDER'),
    location_id: LOCATION,
    status: 'PENDING',
    amount_money: usd(amount),
    reason,
    created_at: state.now(),
  };
  state.refunds.push(refund);
  payment.refund_ids = [...ids, refund.id];
  state.emit('refund.created', { refund });
  settleRefund(state, refund, state.settings.refundStatus);
  return refund;
}

export function refundPayment(state: State, body: unknown) {
  const request = parse(refundRequest, body);
  return once(state, request.idempotency_key, request, () => {
    const payment = state.payments.find(({ id }) => id === request.payment_id) ?? refuse(404);
    return { refund: makeRefund(state, payment, request.amount_money.amount, request.reason) };
  });
}

export function listRefunds(state: State, query: unknown) {
  const { begin_time = 0, sort_order, cursor } = parse(listRequest, query);
  const refunds = state.refunds.filter((row) => new Date(row.created_at) >= new Date(begin_time));
  if (sort_order !== 'ASC') refunds.reverse();
  return page('refunds', refunds, state.settings.pageSize, cursor);
}
