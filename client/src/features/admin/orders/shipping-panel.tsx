import { type ReactNode, useState } from 'react';
import type { AdminOrder, PackingOrder } from '../../../../../server/contract/admin-orders.ts';
import { isHeldBack } from '../../../../../server/rules/order-flags.ts';
import { addressLines } from '../../../../../server/rules/shipping.ts';
import { useShopDates } from '../../../lib/dates.ts';
import { Button } from '../../../ui/button.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Tracking } from '../../shop/index.ts';
import styles from './orders.module.css';
import { TrackingForm } from './tracking-form.tsx';

export function ShipTo({ order: { buyerName, shipTo } }: { order: PackingOrder }): ReactNode {
  const lines = shipTo ? addressLines(buyerName, shipTo) : [buyerName, 'No address was given'];
  return <p className={styles.address}>{lines.filter(Boolean).join('\n')}</p>;
}

function Shipment({ order }: { order: AdminOrder }): ReactNode {
  const dates = useShopDates();
  const [isCorrecting, setCorrecting] = useState(false);
  const { shippedAt, trackingNumber } = order;
  if (!shippedAt && !order.waitsToShip) {
    return (
      <p>
        {isHeldBack(order) ? 'Held back until you deal with its flag.' : 'Nothing is left to ship.'}
      </p>
    );
  }
  if (!shippedAt || isCorrecting) {
    return <TrackingForm order={order} onDone={() => setCorrecting(false)} />;
  }
  return (
    <>
      <p>{`Shipped on ${dates.long(shippedAt)}.`}</p>
      <Tracking number={trackingNumber} byLetter={order.byLetter} />
      <Button tone="secondary" size="small" onClick={() => setCorrecting(true)}>
        Correct the tracking number
      </Button>
    </>
  );
}

export function ShippingPanel({ order }: { order: AdminOrder }): ReactNode {
  const { buyerEmail, shippingService, byLetter, packageType, weight } = order;
  return (
    <Panel title="Ship to">
      <div>
        <ShipTo order={order} />
        {buyerEmail && (
          <a href={`mailto:${encodeURIComponent(buyerEmail).replace('%40', '@')}`}>{buyerEmail}</a>
        )}
      </div>
      <p
        className={styles.hint}
      >{`${shippingService} · ${byLetter ? 'envelope' : packageType} · ${Number(weight.toFixed(1))} oz`}</p>
      <Shipment order={order} />
    </Panel>
  );
}
