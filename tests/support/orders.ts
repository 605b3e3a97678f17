import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import type { AdminOrder } from '../../server/contract/admin-orders.ts';
import type { Overview } from '../../server/contract/overview.ts';
import type { PayOptions } from './fake-square/payments.ts';
import { signIn } from './owner.ts';
import { shopper } from './shopper.ts';
import type { SquareShop } from './square-shop.ts';

export const TRACKING = '9400111899223197428490';

/** The owner, with the calls of the back office's order pages. */
export async function orderDesk(shop: { url: string }) {
  const owner = await signIn(shop);
  const path = (number: number) => `/api/admin/orders/${number}`;
  const read = async (number: number): Promise<AdminOrder> =>
    (await owner.get(path(number)).expect(200)).body;

  /** What the refund form would send now: `quantities` go by the lines' order. */
  async function refundForm(number: number, quantities: number[], more: object = {}) {
    const { lines, refunds } = await read(number);
    const chosen = quantities.map((quantity, index) => ({ id: lines[index]!.id, quantity }));
    return {
      id: randomUUID(),
      lines: chosen.filter(({ quantity }) => quantity > 0),
      refundsSeen: refunds.length,
      ...more,
    };
  }
  const sendRefund = (number: number, form: object) =>
    owner.post(`${path(number)}/refunds`).send(form);

  return {
    owner,
    read,
    overview: async (): Promise<Overview> =>
      (await owner.get('/api/admin/overview').expect(200)).body,
    /** Whether the order is on each of the shipping lists. They must agree. */
    async isToShip(number: number) {
      const lists = ['orders?status=paid', 'packing'].map(async (list) => {
        const { orders } = (await owner.get(`/api/admin/${list}`).expect(200)).body;
        return orders.some((order) => order.number === number);
      });
      const [isListed, isPacked] = await Promise.all(lists);
      expect(isListed, 'the order list and the packing list agree').toBe(isPacked);
      return isListed;
    },
    refundForm,
    sendRefund,
    refund: async (number: number, quantities: number[], more?: object) =>
      sendRefund(number, await refundForm(number, quantities, more)),
    ship: (number: number, trackingNumber: unknown = TRACKING) =>
      owner.put(`${path(number)}/shipment`).send({ trackingNumber }),
  };
}

export type OrderDesk = Awaited<ReturnType<typeof orderDesk>>;

/** A new buyer's order for these variant ids and quantities, paid at the fake Square. */
export async function buy(shop: SquareShop, wanted: Record<string, number>, payer?: PayOptions) {
  const buyer = shopper(shop);
  const items = Object.entries(wanted).map(([product, quantity]) => ({ product, quantity }));
  const { paymentLink, orderToken: token } = (await buyer.checkOut(items).expect(200)).body;
  const payment = shop.square.pay(paymentLink.url, payer);
  const { number, total } = await buyer.order(token);
  return {
    number,
    total,
    payment,
    link: paymentLink.url as string,
    token: token as string,
    page: () => buyer.order(token),
  };
}
