import type { ReactNode } from 'react';
import { formatCents } from '../../../../../server/rules/money.ts';
import { Button, ButtonLink } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import type { Checkout } from './use-checkout.ts';

/** React gives `autoFocus` to form controls only. */
function takeFocus(link: HTMLElement | null): void {
  link?.focus();
}

/** In-app browsers cannot allow popups at all, so there has to be a way without one. */
export function PayInThisTab({ link }: { link: string }): ReactNode {
  return (
    <Callout
      action={
        <ButtonLink size="small" to={link} ref={takeFocus}>
          Pay in this tab
        </ButtonLink>
      }
    >
      The payment window didn't open.
    </Callout>
  );
}

interface CheckoutNoticeProps {
  checkout: Checkout;
  /** Shown when there is no notice. */
  children?: ReactNode;
}

export function CheckoutNotice({ checkout, children }: CheckoutNoticeProps): ReactNode {
  const { sameTabLink, changedCost, start } = checkout;
  if (sameTabLink) return <PayInThisTab link={sameTabLink} />;
  if (changedCost === undefined) return children;
  return (
    <Callout
      action={
        <Button size="small" autoFocus onClick={start}>
          Confirm and pay
        </Button>
      }
    >
      Shipping has changed to {formatCents(changedCost)}. You have not been charged.
    </Callout>
  );
}
