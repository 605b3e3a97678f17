import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'react-router-dom';
import type { Variant } from '../../../../../server/contract/catalog.ts';
import { api } from '../../../lib/api.ts';
import { classes } from '../../../lib/classes.ts';
import { unitPrice } from '../../../lib/product.ts';
import { Button, ButtonRow } from '../../../ui/button.tsx';
import { AddToCartButton } from '../cart/add-to-cart-button.tsx';
import { useCart } from '../cart/cart-queries.ts';
import { CheckoutNotice } from './checkout-notice.tsx';
import { Estimate } from './estimate.tsx';
import styles from './purchase.module.css';
import { ResumePayment } from './resume-payment.tsx';
import { useCheckout } from './use-checkout.ts';
import { useShipping } from './use-shipping.ts';

interface InCartNoteProps {
  variant: Variant;
  /** Shown while the cart has none. */
  children: ReactNode;
}

/** How many are in the cart, since the popup hides the count in the header. */
function InCartNote({ variant, children }: InCartNoteProps): ReactNode {
  const line = useCart().data?.find(({ product }) => product === variant.id);
  if (!line) return children;
  return (
    <p className="quiet">
      {line.quantity} in your cart. <Link to="/cart">Go to cart</Link>
    </p>
  );
}

interface PurchaseProps {
  variant: Variant;
  quantity: number;
}

/** The estimate and the buy buttons in a product's popup. */
export function Purchase({ variant, quantity }: PurchaseProps): ReactNode {
  const inStock = variant.stock > 0;
  const shipping = useShipping([{ product: variant.id, quantity }]);
  const lines = [{ unitPrice: unitPrice(variant), quantity }];
  const checkout = useCheckout(shipping, {
    lines,
    async send(buyer) {
      const reply = await api('POST /square/create-checkout', {
        body: { ...buyer, itemId: variant.id, quantity },
      });
      return { link: reply.paymentLink, orderToken: reply.orderToken };
    },
  });

  // With a quote, the bar stops floating, so that it cannot cover the total. Keep it in view.
  const bar = useRef<HTMLDivElement>(null);
  const needsQuote = inStock && !shipping.quote;
  useEffect(() => {
    if (shipping.quote) bar.current?.scrollIntoView({ block: 'nearest' });
  }, [shipping.quote]);

  return (
    <>
      {inStock && <Estimate lines={lines} shipping={shipping} />}
      <div ref={bar} className={classes(styles.bar, needsQuote && styles.floating)}>
        <ButtonRow>
          <AddToCartButton variant={variant} quantity={quantity} />
          <Button
            disabled={!inStock || !shipping.quote}
            busy={checkout.isBusy}
            onClick={checkout.start}
          >
            Purchase
          </Button>
        </ButtonRow>
        <InCartNote variant={variant}>
          {needsQuote && <p className="quiet">Calculate shipping to unlock Purchase.</p>}
        </InCartNote>
      </div>
      <CheckoutNotice checkout={checkout}>
        <ResumePayment variantId={variant.id} />
      </CheckoutNotice>
    </>
  );
}
