import type { Queryable } from '../../../db/connection.ts';
import type { OrderLineRow, OrderRow } from '../../../db/schema/orders.ts';
import type { OrderItem, OrderReply } from '../../contract/orders.ts';
import { pick } from '../../rules/pick.ts';
import { readLines, readRefunds } from './queries.ts';

export function toOrderItem(line: OrderLineRow): OrderItem {
  const { variantId, name, variantName, imageUrl, unitPrice, quantity } = line;
  return { product: variantId, name, variantName, imageUrl, unitPrice, quantity };
}

/** Anyone with the link sees this, so it holds no name and no address. */
export async function presentOrder(db: Queryable, order: OrderRow): Promise<OrderReply> {
  const pending = order.status === 'pending';
  const refunds = order.paymentId ? await readRefunds(db, order.id) : [];
  return {
    ...pick(order, ['number', 'status', 'mode', 'origin', 'subtotal', 'shipping', 'tax', 'total']),
    shippingService: order.shippingService,
    items: (await readLines(db, order.id)).map(toOrderItem),
    createdAt: order.createdAt.toISOString(),
    trackingNumber: order.trackingNumber,
    shippedAt: order.shippedAt?.toISOString() ?? null,
    refunds: refunds
      .filter(({ status }) => status === 'pending' || status === 'completed')
      .map(({ amount, status, createdAt }) => ({
        amount,
        pending: status === 'pending',
        createdAt: createdAt.toISOString(),
      })),
    paymentLink: pending ? order.linkUrl : null,
    expiresAt: pending ? order.expiresAt.toISOString() : null,
  };
}
