import { type ReactNode, useEffect } from 'react';
import type { CartCheckoutReply } from '../../../../../server/contract/checkout.ts';
import { api } from '../../../lib/api.ts';
import { unitPrice } from '../../../lib/product.ts';
import { Button, ButtonRow } from '../../../ui/button.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { clearCart, saveCart, useCartChange } from '../cart/cart-changes.ts';
import { deletePaidCart } from '../cart/cart-queries.ts';
import { CheckoutNotice } from '../checkout/checkout-notice.tsx';
import { Estimate } from '../checkout/estimate.tsx';
import { ResumePayment } from '../checkout/resume-payment.tsx';
import { useCheckout } from '../checkout/use-checkout.ts';
import { useShipping } from '../checkout/use-shipping.ts';
import { isPaid, rememberOrder, useOrder } from '../orders/order-queries.ts';
import type { CartLine } from './use-cart-lines.ts';

export function CartSummary({ lines }: { lines: CartLine[] }): ReactNode {
  const items = lines.map(({ product, quantity }) => ({ product, quantity }));
  const priced = lines.flatMap(({ listing, quantity }) =>
    listing ? [{ unitPrice: unitPrice(listing.variant), quantity }] : [],
  );
  const clear = useCartChange(clearCart);
  const save = useCartChange(saveCart);
  const shipping = useShipping(items);
  const checkout = useCheckout(shipping, {
    lines: priced,
    prepare: () => save.mutateAsync(items),
    async send(buyer) {
      const reply: Partial<CartCheckoutReply> = await api('POST /squareCheckout', {
        body: { ...buyer, items },
      });
      return { link: reply.paymentLink?.longUrl, orderToken: reply.orderToken };
    },
  });

  // The success page also deletes a paid cart, but it may never open, or storage may be blocked.
  const { data: order } = useOrder(checkout.started?.orderToken);
  const paid = order && isPaid(order) ? checkout.started : undefined;
  useEffect(() => {
    if (!paid?.orderToken) return;
    rememberOrder(paid.orderToken);
    deletePaidCart(paid.cartId);
  }, [paid]);

  return (
    <Panel title="The damage">
      <Estimate lines={priced} shipping={shipping} />
      <ButtonRow>
        <Button tone="stone" busy={clear.isPending} onClick={() => clear.mutate()}>
          Clear Cart
        </Button>
        <Button
          disabled={priced.length < lines.length}
          busy={checkout.isBusy}
          onClick={shipping.quote ? checkout.start : shipping.openPanel}
        >
          Checkout
        </Button>
      </ButtonRow>
      <CheckoutNotice checkout={checkout}>
        {!checkout.started && (
          <p className="quiet" aria-live="polite">
            {shipping.quote
              ? 'Shipping is in. Press Checkout to pay.'
              : 'Checkout asks for your address first.'}
          </p>
        )}
        <ResumePayment />
      </CheckoutNotice>
    </Panel>
  );
}
