import { type ReactNode, useEffect } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import type { OrderReply } from '../../../../../server/contract/orders.ts';
import { useTitle } from '../../../lib/site.ts';
import { useElapsed } from '../../../lib/use-elapsed.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Scene } from '../../../ui/scene.tsx';
import { forgetCart, retireCart } from '../cart/cart-queries.ts';
import { storedCartId } from '../cart/cart-storage.ts';
import { rememberOrder } from './last-order.ts';
import { OrderLoader } from './order-loader.tsx';
import { isPaid, orderPath } from './order-queries.ts';
import { AwaitingPayment, NeverPaid } from './unpaid.tsx';

const REDIRECT_MS = 5000;

function Success({ action, children }: { action?: ReactNode; children: ReactNode }): ReactNode {
  useTitle('Success!');
  if (useElapsed(REDIRECT_MS)) return <Navigate to="/" replace />;
  return (
    <Scene
      art="loot"
      title="Success! Redirecting you to the main page..."
      heading="h1"
      action={action}
    >
      {children}
    </Scene>
  );
}

function PaidOrder({ order, token }: { order: OrderReply; token: string }): ReactNode {
  useEffect(() => {
    rememberOrder(token);
    const cartId = storedCartId();
    if (order.origin === 'cart' && cartId) retireCart(cartId);
  }, [order.origin, token]);
  return (
    <Success action={<ButtonLink to={orderPath(token)}>View your order</ButtonLink>}>
      <strong>Order #{order.number}</strong> is paid. The goblins thank you for your gold.
    </Success>
  );
}

/** A link made in Square's dashboard returns without a token, so there is no order to check. */
function PaidElsewhere(): ReactNode {
  useEffect(forgetCart, []);
  return <Success>The goblins thank you for your gold.</Success>;
}

export function SuccessPage(): ReactNode {
  const token = useSearchParams()[0].get('order');
  if (!token) return <PaidElsewhere />;
  return (
    <OrderLoader token={token}>
      {(order) => {
        if (isPaid(order)) return <PaidOrder order={order} token={token} />;
        if (order.status === 'pending') return <AwaitingPayment order={order} />;
        if (order.status === 'cancelled') return <NeverPaid order={order} />;
        return <Navigate to={orderPath(token)} replace />;
      }}
    </OrderLoader>
  );
}
