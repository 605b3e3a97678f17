import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import type { OrderReply, OrderStatus } from '../../../../../server/contract/orders.ts';
import { formatCents } from '../../../../../server/rules/money.ts';
import { formatDate, formatTime } from '../../../lib/dates.ts';
import { useTitle } from '../../../lib/site.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Columns } from '../../../ui/columns.tsx';
import { PageHeading } from '../../../ui/page-heading.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { ReceiptRow } from '../../../ui/receipt.tsx';
import { OrderLoader } from './order-loader.tsx';
import { OrderSummary, Tracking } from './order-summary.tsx';

const STATUS_WORDING: Record<OrderStatus, { title: string; detail: string }> = {
  pending: { title: 'Not paid yet', detail: 'A goblin is sitting on your loot until you pay.' },
  paid: { title: 'Paid', detail: 'Your loot is being packed. Keep this link to check on it.' },
  shipped: { title: 'Shipped', detail: 'It has escaped the dungeon and is on its way to you.' },
  refunded: { title: 'Refunded', detail: 'Your gold is going back the way it came.' },
  cancelled: {
    title: 'Cancelled',
    detail: 'This order was not paid, so its loot went back on the shelf.',
  },
};

function Order({ order }: { order: OrderReply }): ReactNode {
  const name = `Order #${order.number}`;
  const { title, detail } = STATUS_WORDING[order.status];
  useTitle(name);
  return (
    <>
      <PageHeading title={name}>Placed on {formatDate(order.createdAt)}</PageHeading>
      <Columns>
        <Panel title={title}>
          <p>{detail}</p>
          {order.shippedAt && (
            <>
              <p>Shipped on {formatDate(order.shippedAt)}.</p>
              <Tracking number={order.trackingNumber} />
            </>
          )}
          {order.expiresAt && <p>It is held until {formatTime(order.expiresAt)}.</p>}
          {order.mode !== 'production' && (
            <p className="quiet">This is a {order.mode} order: no real money moves.</p>
          )}
          {order.paymentLink ? (
            <ButtonLink to={order.paymentLink}>Resume payment</ButtonLink>
          ) : (
            <ButtonLink tone="stone" to="/shop">
              Back to the shop
            </ButtonLink>
          )}
        </Panel>
        <OrderSummary order={order}>
          {order.refunds.map(({ amount, pending, createdAt }, index) => (
            <ReceiptRow
              key={index}
              label={pending ? 'Refund on its way' : 'Refunded'}
              note={formatDate(createdAt)}
            >
              {formatCents(amount)}
            </ReceiptRow>
          ))}
        </OrderSummary>
      </Columns>
    </>
  );
}

export function OrderPage(): ReactNode {
  const { token = '' } = useParams();
  return <OrderLoader token={token}>{(order) => <Order order={order} />}</OrderLoader>;
}
