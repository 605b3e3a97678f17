import { type ReactNode, useEffect, useRef } from 'react';
import type { Variant } from '../../../../../server/contract/catalog.ts';
import type { PurchaseReply } from '../../../../../server/contract/checkout.ts';
import { api } from '../../../lib/api.ts';
import { classes } from '../../../lib/classes.ts';
import { unitPrice } from '../../../lib/offer.ts';
import { Button, ButtonRow } from '../../../ui/button.tsx';
import { AddToCartButton } from '../cart/add-to-cart-button.tsx';
import { InCartNote } from '../cart/in-cart-note.tsx';
import { CheckoutNotice } from './checkout-notice.tsx';
import { Estimate } from './estimate.tsx';
import styles from './purchase.module.css';
import { ResumePayment } from './resume-payment.tsx';
import { useCheckout } from './use-checkout.ts';
import { useShipping } from './use-shipping.ts';

interface PurchaseProps {
  variant: Variant;
  quantity: number;
}

/** The buying half of a product's popup. */
export function Purchase({ variant, quantity }: PurchaseProps): ReactNode {
  const inStock = variant.stock > 0;
  const shipping = useShipping([{ product: variant.id, quantity }]);
  const lines = [{ unitPrice: unitPrice(variant), quantity }];
  const checkout = useCheckout(shipping, {
    lines,
    async send(buyer) {
      const reply = await api<Partial<PurchaseReply>>('/square/create-checkout', {
        body: { ...buyer, itemId: variant.id, quantity },
      });
      return { link: reply.paymentLink, orderToken: reply.orderToken };
    },
  });

  // Purchase is never offered on top of the total: once it unlocks, the bar rests under the receipt.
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
