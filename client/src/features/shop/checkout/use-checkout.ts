import { useState } from 'react';
import type { Address } from '../../../../../server/contract/address.ts';
import { priceCart, type PricedLine } from '../../../../../server/rules/money.ts';
import { ApiError } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { queryClient } from '../../../lib/query-client.ts';
import { ensureCartId } from '../cart/cart-storage.ts';
import { loadInto, openPaymentWindow } from './payment-window.ts';
import type { Quote, Shipping } from './use-shipping.ts';

interface Buyer {
  cartId: string;
  shippingAddress: Address;
  shippingCost: number;
  subtotal: number;
}

interface Steps {
  /** The prices on screen. The server refuses the order if its own subtotal differs. */
  lines: PricedLine[];
  /** Runs first, and reports its own failure. */
  prepare?: () => Promise<void>;
  send: (buyer: Buyer) => Promise<{ link?: string; orderToken?: string }>;
}

interface Started {
  cartId: string;
  orderToken: string | undefined;
  link: string;
  quote: Quote;
  isInWindow: boolean;
}

export interface Checkout {
  /** Call it straight from the click, or the browser blocks the window. */
  start: () => void;
  isBusy: boolean;
  started: Started | undefined;
  /** The payment link, when no window could take it. */
  sameTabLink: string | undefined;
  /** The server's shipping cost, while the buyer has yet to accept it. */
  changedCost: number | undefined;
}

/** Creates the order and opens its payment page, for both Purchase and the cart. */
export function useCheckout(
  { quote, correctCost }: Shipping,
  { lines, prepare, send }: Steps,
): Checkout {
  const [isBusy, setBusy] = useState(false);
  const [started, setStarted] = useState<Started>();
  const [changedCost, setChangedCost] = useState<number>();

  async function fetchLink(quote: Quote): Promise<Omit<Started, 'isInWindow'> | undefined> {
    const cartId = ensureCartId();
    try {
      const { link, orderToken } = await send({
        cartId,
        shippingAddress: quote.address,
        shippingCost: quote.cost,
        subtotal: priceCart(lines).subtotal,
      });
      if (link) return { cartId, orderToken, link, quote };
      notify.error('Error making payment link URL');
    } catch (error) {
      const rightCost = error instanceof ApiError ? error.reply.shippingCost : undefined;
      if (rightCost === undefined) {
        notify.failure(error, 'Issue with server. Contact us.');
      } else {
        correctCost(rightCost);
        setChangedCost(rightCost);
      }
    }
    return undefined;
  }

  async function start(quote: Quote): Promise<void> {
    const paymentWindow = openPaymentWindow();
    setBusy(true);
    setChangedCost(undefined);
    const isPrepared = await Promise.resolve(prepare?.()).then(
      () => true,
      () => false,
    );
    const order = isPrepared ? await fetchLink(quote) : undefined;
    if (!order) paymentWindow?.close();
    setStarted(order && { ...order, isInWindow: loadInto(paymentWindow, order.link) });
    setBusy(false);
    // Either stock is now held, or a refusal has shown that what is on screen is stale.
    await queryClient.invalidateQueries();
  }

  return {
    start: () => {
      if (quote) void start(quote);
    },
    isBusy,
    started,
    sameTabLink: started?.quote === quote && !started.isInWindow ? started.link : undefined,
    changedCost: changedCost === quote?.cost ? changedCost : undefined,
  };
}
