import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../../lib/api.ts';
import { useTitle } from '../../../lib/site.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { PageHeading } from '../../../ui/page-heading.tsx';
import { Panel } from '../../../ui/panel.tsx';
import styles from './policies-page.module.css';

export function PoliciesPage(): ReactNode {
  useTitle('Shipping and refunds');
  const query = useQuery({ queryKey: ['policies'], queryFn: () => api('GET /policies') });
  return (
    <>
      <PageHeading title="Shipping and refunds">The fine print, in large print.</PageHeading>
      <Loaded query={query}>
        {({ shippingPolicy, refundPolicy }) => (
          <div className={styles.policies}>
            <Panel title="Shipping">
              <p className={styles.text}>{shippingPolicy}</p>
            </Panel>
            <Panel title="Refunds">
              <p className={styles.text}>{refundPolicy}</p>
            </Panel>
          </div>
        )}
      </Loaded>
    </>
  );
}
