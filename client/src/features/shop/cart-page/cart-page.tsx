import type { ReactNode } from 'react';
import { useFailureToast } from '../../../lib/notify.ts';
import { useTitle } from '../../../lib/site.ts';
import { Columns } from '../../../ui/columns.tsx';
import { FocusCatcher } from '../../../ui/focus-catcher.tsx';
import { LineList } from '../../../ui/line-list.tsx';
import { PageHeading } from '../../../ui/page-heading.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Outage } from '../../../ui/scene.tsx';
import { Spinner } from '../../../ui/spinner.tsx';
import { CartRow } from './cart-row.tsx';
import { CartSummary } from './cart-summary.tsx';
import { EmptyCart } from './empty-cart.tsx';
import { useCartLines } from './use-cart-lines.ts';

function Contents(): ReactNode {
  const { lines, isLoading, error, retry } = useCartLines();
  useFailureToast(error, 'Error retrieving your cart');

  if (error) return <Outage onRetry={retry} />;
  if (isLoading) return <Spinner />;
  return (
    <FocusCatcher>
      {lines.length === 0 ? (
        <EmptyCart />
      ) : (
        <Columns>
          <Panel>
            <LineList>
              {lines.map((line) => (
                <CartRow key={line.product} line={line} />
              ))}
            </LineList>
          </Panel>
          <CartSummary lines={lines} />
        </Columns>
      )}
    </FocusCatcher>
  );
}

export function CartPage(): ReactNode {
  useTitle('Your Shopping Cart');
  return (
    <>
      <PageHeading title="Your Shopping Cart" />
      <Contents />
    </>
  );
}
