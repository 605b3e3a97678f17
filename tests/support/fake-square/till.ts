import { addFee, BY_GIFT_CARD } from './fees.ts';
import { findVariation, restockReturn, sell } from './inventory.ts';
import { LOCATION, newId, type State, usd } from './state.ts';
import type { Order, Payment, Tax } from './wire.ts';

function completedAt(time: string) {
  return {
    id: newId('TILL'),
    location_id: LOCATION,
    state: 'COMPLETED' as const,
    version: 1,
    created_at: time,
    closed_at: time,
    fulfillments: [],
  };
}

type Tender = 'CARD' | 'CASH' | 'SQUARE_GIFT_CARD';
type Line = Pick<Order, 'total_money' | 'total_tax_money'> & Record<string, unknown>;

/** The tender never has its copy of the fee. */
function ringUp(state: State, line: Line, soldAt: string, type: Tender) {
  const { total_money, total_tax_money } = line;
  const id = newId('PAYMENT');
  const order: Order = {
    ...completedAt(soldAt),
    total_money,
    total_tax_money,
    line_items: [line as unknown as Order['line_items'][number]],
    tenders: [{ id, payment_id: id, type, amount_money: total_money }],
  };
  const payment: Payment = {
    id,
    order_id: order.id,
    status: 'COMPLETED',
    ...(type === 'SQUARE_GIFT_CARD' ? BY_GIFT_CARD : { source_type: type }),
    amount_money: total_money,
    created_at: soldAt,
    updated_at: soldAt,
  };
  if (type === 'CARD') addFee(payment);
  state.tillOrders.push(order);
  state.tillPayments.push(payment);
  return order;
}

/** `soldAt` is earlier than now for a reader that was offline. */
export function sellAtTill(
  state: State,
  variationId: string,
  quantity = 1,
  soldAt = new Date().toISOString(),
  type: Tender = 'CARD',
) {
  const found = findVariation(state, variationId);
  const goods = (found?.variation.item_variation_data.price_money?.amount ?? 0) * quantity;
  const rates = state.taxes.filter(({ id }) => found?.item.item_data.tax_ids?.includes(id));
  const percent = (type: Tax['type']) =>
    rates.reduce((sum, rate) => sum + (rate.type === type ? rate.percentage : 0), 0);
  const taxOf = (type: Tax['type']) =>
    Math.round((goods * percent(type)) / (100 + percent('INCLUSIVE')));
  const line = {
    catalog_object_id: variationId,
    quantity: String(quantity),
    total_money: usd(goods + taxOf('ADDITIVE')),
    total_tax_money: usd(taxOf('ADDITIVE') + taxOf('INCLUSIVE')),
  };
  const order = ringUp(state, line, soldAt, type);
  sell(state, variationId, quantity, order.id);
  return order;
}

export function sellGiftCard(state: State, amount: number) {
  const totals = { total_money: usd(amount), total_tax_money: usd(0) };
  const line = { item_type: 'GIFT_CARD', quantity: '1', ...totals };
  return ringUp(state, line, new Date().toISOString(), 'CARD');
}

/** Of a whole sale. In an exchange, the return is part of the order that sells the new goods. */
export function returnAtTill(
  state: State,
  sale: Order,
  { restock = false, inExchangeFor }: { restock?: boolean; inExchangeFor?: Order } = {},
) {
  const order = inExchangeFor ?? {
    ...completedAt(new Date().toISOString()),
    line_items: [],
    total_money: usd(0),
  };
  if (!inExchangeFor) state.tillOrders.push(order);
  Object.assign(order, {
    returns: [{ source_order_id: sale.id, return_line_items: sale.line_items }],
    return_amounts: { total_money: sale.total_money, tax_money: sale.total_tax_money },
  });
  for (const line of restock ? sale.line_items : []) {
    restockReturn(state, line.catalog_object_id!, Number(line.quantity));
  }
}
