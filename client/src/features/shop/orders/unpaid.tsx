import type { ReactNode } from 'react';
import type { OrderReply } from '../../../../../server/contract/orders.ts';
import { useTitle } from '../../../lib/site.ts';
import { useElapsed } from '../../../lib/use-elapsed.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Scene } from '../../../ui/scene.tsx';
import { Spinner } from '../../../ui/spinner.tsx';

/** Square can send the buyer back a moment before it reports their payment. */
const PATIENCE_MS = 4000;

export function AwaitingPayment({ order }: { order: OrderReply }): ReactNode {
  useTitle('Confirming your payment');
  if (!useElapsed(PATIENCE_MS)) return <Spinner label="Confirming your payment..." />;
  return (
    <Scene
      art="empty"
      title="This order is not paid yet"
      heading="h1"
      action={order.paymentLink && <ButtonLink to={order.paymentLink}>Resume payment</ButtonLink>}
    >
      If you just paid for order #{order.number}, stay put: this page keeps checking. Your cart is
      as you left it.
    </Scene>
  );
}

export function NeverPaid({ order }: { order: OrderReply }): ReactNode {
  useTitle('Order not paid');
  const [to, label] =
    order.origin === 'cart' ? ['/cart', 'Back to your cart'] : ['/shop', 'Back to the shop'];
  return (
    <Scene
      art="empty"
      title="This order was not paid"
      heading="h1"
      action={<ButtonLink to={to}>{label}</ButtonLink>}
    >
      Order #{order.number} ran out of time or gave way to a newer one. Your cart is as you left it.
    </Scene>
  );
}
