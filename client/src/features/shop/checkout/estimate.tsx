import { type ReactNode, Suspense } from 'react';
import { formatCents, priceCart, type PricedLine } from '../../../../../server/rules/money.ts';
import { onDemand } from '../../../lib/on-demand.ts';
import { useSite } from '../../../lib/site.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Receipt, ReceiptRow } from '../../../ui/receipt.tsx';
import { Spinner } from '../../../ui/spinner.tsx';
import { Stack } from '../../../ui/stack.tsx';
import styles from './estimate.module.css';
import type { Quote, Shipping } from './use-shipping.ts';

const AddressForm = onDemand(async () => (await import('./address-form.tsx')).AddressForm);

const PANEL_TITLE = 'Enter Shipping Address';

function describe({ serviceName, address }: Quote): string {
  return `${serviceName} to ${address.street}, ${address.city}, ${address.state} ${address.zip}`;
}

interface EstimateProps {
  lines: PricedLine[];
  shipping: Shipping;
}

/** What the buyer will pay before tax, and the address panel for a shipping quote. */
export function Estimate({ lines, shipping }: EstimateProps): ReactNode {
  const { quote } = shipping;
  const { subtotal, total } = priceCart(lines, quote?.cost);
  const { freeShippingFrom } = useSite();
  const offer = freeShippingFrom ? ` Free from ${formatCents(freeShippingFrom)}.` : '';
  const calculate = (
    <div className={styles.calculate}>
      <span>{quote ? describe(quote) : `US addresses only.${offer}`}</span>
      <Button tone={quote ? 'stone' : 'torch'} size="small" onClick={shipping.openPanel}>
        Calculate
      </Button>
    </div>
  );
  return (
    <>
      <Receipt>
        <ReceiptRow label="Subtotal">{formatCents(subtotal)}</ReceiptRow>
        <ReceiptRow label="Shipping" note={calculate}>
          {quote ? (
            formatCents(quote.cost)
          ) : (
            <span className={styles.later}>Enter address to calculate</span>
          )}
        </ReceiptRow>
        <ReceiptRow label="Taxes">
          <span className={styles.later}>Calculated at checkout</span>
        </ReceiptRow>
        <ReceiptRow label="Total (excluding taxes)" isTotal>
          {formatCents(total)}
        </ReceiptRow>
      </Receipt>
      {shipping.isPanelOpen && (
        <Dialog label={PANEL_TITLE} shape="drawer" onClose={shipping.closePanel}>
          <Stack>
            <h2 className={styles.title}>{PANEL_TITLE}</h2>
            <Suspense fallback={<Spinner />}>
              <AddressForm
                initial={shipping.address}
                busy={shipping.isCalculating}
                onSubmit={shipping.calculate}
              />
            </Suspense>
          </Stack>
        </Dialog>
      )}
    </>
  );
}
