import { eq } from 'drizzle-orm';
import { only } from '../../../../db/connection.ts';
import { orderLines, orders } from '../../../../db/schema/orders.ts';
import type { SomeUnits } from '../../../contract/shipments.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { queueJob } from '../../../platform/jobs.ts';
import { newToken } from '../../../platform/tokens.ts';
import { pick } from '../../../rules/pick.ts';
import { holdStock } from '../../stock/index.ts';
import { describeLine, mailBuyer } from '../mail.ts';
import { amendOrder, moveOrder } from '../moves.ts';
import { readLines, readShipments } from '../queries.ts';
import { adjustSquareCountsJob } from '../square-counts.ts';
import { changeParcel } from './parcels.ts';

/** A new order of $0 to the same address, which takes stock and ships like any other. Returns its number. */
export function sendReplacement(
  deps: Deps,
  number: number,
  { id, lines }: SomeUnits,
): Promise<number> {
  return changeParcel(deps, number, async (tx, lost) => {
    const [known] = await tx.select().from(orders).where(eq(orders.id, id));
    if (known?.replaces === lost.id) return known.number;
    if (known) throw new ShopError('CONFLICT', 'That id belongs to another order');
    if (lost.mode !== deps.payments.mode) {
      throw new ShopError('CONFLICT', `This is a ${lost.mode} order`);
    }
    if ((await readShipments(tx, lost.id)).length === 0) {
      throw new ShopError('CONFLICT', 'Nothing of this order has shipped yet');
    }

    const bought = await readLines(tx, lost.id);
    const again = lines.map(({ id: lineId, quantity }) => {
      const line = bought.find((one) => one.id === lineId);
      if (!line || quantity > line.quantity) {
        throw new ShopError('BAD_INPUT', 'That is more than this order held');
      }
      return {
        ...line,
        id: undefined,
        orderId: id,
        quantity,
        unitPrice: 0,
        discount: 0,
        tax: 0,
        uncounted: false,
        runId: null,
        shipsBy: null,
        unarrived: 0,
      };
    });
    const order = only(
      await tx
        .insert(orders)
        .values({
          ...pick(lost, [
            'mode',
            'buyerName',
            'buyerEmail',
            'shipTo',
            'shippingService',
            'byLetter',
            'packageType',
            'weight',
          ]),
          id,
          token: newToken(),
          origin: 'purchase',
          fingerprint: id,
          replaces: lost.id,
          addsTo: lost.addsTo,
          subtotal: 0,
          shipping: 0,
          tax: 0,
          total: 0,
          expiresAt: new Date(),
        })
        .returning(),
    );
    const stored = await tx.insert(orderLines).values(again).returning();
    await holdStock(tx, stored);
    await moveOrder(tx, order, 'paid', `Replaces order #${number}`, { paidAt: new Date() });
    await amendOrder(
      tx,
      lost,
      `Order #${order.number} replaces ${stored.map(describeLine).join(', ')}`,
    );
    await queueJob(tx, adjustSquareCountsJob, null);
    await mailBuyer(tx, order, {
      about: 'replacement',
      subject: `A replacement for order #${number}`,
      paragraphs: [
        'These are being sent again, at no charge:',
        stored.map(describeLine).join('\n'),
      ],
    });
    return order.number;
  });
}
