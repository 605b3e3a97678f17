import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useFailureToast } from '../../../lib/notify.ts';
import { useTitle } from '../../../lib/site.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Columns } from '../../../ui/columns.tsx';
import { FocusCatcher } from '../../../ui/focus-catcher.tsx';
import { LineList } from '../../../ui/line-list.tsx';
import { PageHeading } from '../../../ui/page-heading.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Outage, Scene } from '../../../ui/scene.tsx';
import { Spinner } from '../../../ui/spinner.tsx';
import { Stack } from '../../../ui/stack.tsx';
import { ResumePayment } from '../checkout/resume-payment.tsx';
import { lastOrder, orderPath } from '../orders/order-queries.ts';
import { CartRow } from './cart-row.tsx';
import { CartSummary } from './cart-summary.tsx';
import { useCartLines } from './use-cart-lines.ts';

function EmptyCart(): ReactNode {
  const token = lastOrder();
  return (
    <Stack>
      <ResumePayment />
      <Scene
        art="empty"
        title="Your cart is empty"
        action={<ButtonLink to="/shop">Go find some loot</ButtonLink>}
      >
        {token ? (
          <>
            Looking for what you bought? <Link to={orderPath(token)}>See your last order</Link>
          </>
        ) : (
          'Not even a cursed spoon. Embarrassing, frankly.'
        )}
      </Scene>
    </Stack>
  );
}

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
