import type { Queryable, Transaction } from '../../../db/connection.ts';
import type { OrderRow } from '../../../db/schema/orders.ts';
import { transact } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { formatCents } from '../../rules/money.ts';
import { mailShipped } from './fulfilment/shipment-mail.ts';
import { mailReceipt } from './mail.ts';
import { amendOrder } from './moves.ts';
import { findOrderByNumber, lockOrder, readRefunds, readShipments } from './queries.ts';
import { mailRefund } from './refunds/mail.ts';

interface SentMail {
  key: string;
  label: string;
  send: (tx: Transaction) => Promise<void>;
}

/** What its buyer has been sent. Each is written afresh, so it has any correction since. */
export async function listMails(db: Queryable, order: OrderRow): Promise<SentMail[]> {
  if (!order.paidAt) return [];
  const refunds = (await readRefunds(db, order.id)).filter(({ status }) => status === 'completed');
  return [
    { key: 'receipt', label: 'Receipt', send: (tx) => mailReceipt(tx, order) },
    ...(await readShipments(db, order.id)).map((shipment): SentMail => ({
      key: shipment.id,
      label: ['Shipped', shipment.trackingNumber].filter(Boolean).join(': '),
      send: (tx) => mailShipped(tx, { order, shipment }),
    })),
    ...refunds.map((refund): SentMail => ({
      key: refund.id,
      label: `Refund of ${formatCents(refund.amount)}`,
      send: (tx) => mailRefund(tx, order, refund),
    })),
  ];
}

export async function resendMail(deps: Deps, number: number, key: string): Promise<void> {
  const { id } = await findOrderByNumber(deps.db, number);
  if (!deps.mailer) throw new ShopError('CONFLICT', 'The shop has no mail server');
  await transact(deps, async (tx) => {
    const order = await lockOrder(tx, id);
    const mail = (await listMails(tx, order)).find((one) => one.key === key);
    if (!mail) throw new ShopError('NOT_FOUND', 'This order has had no such mail');
    if (!order.buyerEmail) {
      throw new ShopError('CONFLICT', 'This order has no email. Add one first.');
    }
    await mail.send(tx);
    await amendOrder(tx, order, `Sent again to ${order.buyerEmail}: ${mail.label}`);
  });
}
