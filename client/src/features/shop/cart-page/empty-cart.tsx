import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { ButtonLink } from '../../../ui/button.tsx';
import { Scene } from '../../../ui/scene.tsx';
import { Stack } from '../../../ui/stack.tsx';
import { ResumePayment } from '../checkout/resume-payment.tsx';
import { lastOrder } from '../orders/last-order.ts';
import { orderPath } from '../orders/order-queries.ts';

export function EmptyCart(): ReactNode {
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
