import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import {
  MAX_PRINTED_ORDERS,
  type PackingOrder,
} from '../../../../../server/contract/admin-orders.ts';
import { api } from '../../../lib/api.ts';
import { useFailureToast } from '../../../lib/notify.ts';
import { Button } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Scene } from '../../../ui/scene.tsx';
import { AdminPage } from '../ui/admin-page.tsx';
import { BACK_TO_ORDERS, ORDERS_KEY, ORDERS_PAGE } from './order-queries.ts';
import styles from './paper.module.css';

export interface TableItem {
  id: string;
  name: string;
  quantity: number;
  note?: string;
}

/** The items to pack, with a box to tick for each. */
export function ItemTable({ items }: { items: TableItem[] }): ReactNode {
  return (
    <table className={styles.items}>
      <thead>
        <tr>
          <th scope="col">Qty</th>
          <th scope="col">Item</th>
        </tr>
      </thead>
      <tbody>
        {items.map(({ id, name, quantity, note }) => (
          <tr key={id}>
            <td className={styles.quantity}>{quantity}</td>
            <td>
              <span>{name}</span>
              {note && <p className={styles.small}>{note}</p>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface PrintPageProps {
  title: string;
  /** The sheets, which are all that is printed. */
  children: (orders: PackingOrder[]) => ReactNode;
}

/** For the orders in `?numbers=`, or else for all that wait to be shipped. */
export function PrintPage({ title, children }: PrintPageProps): ReactNode {
  const numbers = useSearchParams()[0].get('numbers') ?? undefined;
  const query = useQuery({
    queryKey: [...ORDERS_KEY, 'packing', numbers],
    queryFn: () => api('GET /admin/packing', { query: { numbers } }),
    // An old copy could list what has since been refunded.
    gcTime: 0,
  });
  useFailureToast(query.error, 'Failed to fetch orders');
  const isOne = numbers !== undefined && /^\d+$/.test(numbers);

  return (
    <AdminPage
      title={title}
      back={
        isOne ? { to: `${ORDERS_PAGE}/${numbers}`, label: `Order #${numbers}` } : BACK_TO_ORDERS
      }
      actions={
        Boolean(query.data?.orders.length) && (
          <Button size="small" onClick={() => window.print()}>
            Print
          </Button>
        )
      }
    >
      {query.data?.more && (
        <Callout>{`These are the oldest ${MAX_PRINTED_ORDERS} orders. Ship them, and the next will be here.`}</Callout>
      )}
      <Loaded query={query}>
        {({ orders }) =>
          orders.length > 0 ? (
            <div className={styles.papers}>{children(orders)}</div>
          ) : (
            <Scene art="empty" title="Nothing to pack">
              No order is waiting. Go and draw something.
            </Scene>
          )
        }
      </Loaded>
    </AdminPage>
  );
}
