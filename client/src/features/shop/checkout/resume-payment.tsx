import type { ReactNode } from 'react';
import { formatTime } from '../../../lib/dates.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { usePendingCheckout } from './pending-checkout.ts';

/** Offers the buyer's unpaid order, if any. With `variantId`, only an order that holds it. */
export function ResumePayment({ variantId }: { variantId?: string }): ReactNode {
  const { data: pending } = usePendingCheckout();
  if (!pending?.paymentLink) return null;
  if (variantId && !pending.items.some(({ product }) => product === variantId)) return null;
  return (
    <Callout
      action={
        <ButtonLink size="small" to={pending.paymentLink}>
          Resume payment
        </ButtonLink>
      }
    >
      You have an unpaid order. A goblin is sitting on it until {formatTime(pending.expiresAt)}.
    </Callout>
  );
}
