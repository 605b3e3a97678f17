import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type ParcelCounts, taxQuery } from '../../../../../server/contract/admin-orders.ts';
import { PACKAGE_TYPES } from '../../../../../server/contract/limits.ts';
import { api, apiUrl } from '../../../lib/api.ts';
import { useShopDates } from '../../../lib/dates.ts';
import { useForm } from '../../../lib/use-form.ts';
import { Button, ButtonLink, ButtonRow } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Stack } from '../../../ui/stack.tsx';
import { AdminPage } from '../ui/admin-page.tsx';
import { FieldRow } from '../ui/field-row.tsx';
import { BACK_TO_ORDERS, ORDERS_KEY } from './order-queries.ts';
import styles from './orders.module.css';

const PACKAGE_NAMES = { mailer: 'Mailers', box: 'Boxes', tube: 'Tubes' };

function ParcelFiles({ counts }: { counts: ParcelCounts }): ReactNode {
  const waiting = PACKAGE_TYPES.filter((type) => counts[type] > 0);
  if (waiting.length === 0) return <p>No parcel is waiting for a label.</p>;
  return (
    <ButtonRow>
      {waiting.map((type) => (
        <ButtonLink
          key={type}
          to={apiUrl('GET /admin/parcels.csv', { query: { packageType: type } })}
          reloadDocument
        >{`${PACKAGE_NAMES[type]} (${counts[type]})`}</ButtonLink>
      ))}
    </ButtonRow>
  );
}

function TaxForm(): ReactNode {
  const today = useShopDates().numeric(new Date());
  const yearSoFar = { from: `${today.slice(0, 4)}-01-01`, to: today };
  const form = useForm(taxQuery, yearSoFar, (days) =>
    location.assign(apiUrl('GET /admin/taxes.csv', { query: days })),
  );
  return (
    <form {...form.props}>
      <Stack>
        <FieldRow>
          <Field label="First day" type="date" {...form.field('from')} />
          <Field label="Last day" type="date" {...form.field('to')} />
        </FieldRow>
        <Button type="submit">Download tax CSV</Button>
      </Stack>
    </form>
  );
}

export function ExportsPage(): ReactNode {
  const parcels = useQuery({
    queryKey: [...ORDERS_KEY, 'parcels'],
    queryFn: () => api('GET /admin/parcels'),
    gcTime: 0,
  });
  return (
    <AdminPage title="Labels and taxes" back={BACK_TO_ORDERS}>
      <p className="quiet">Demo and sandbox orders are left out of these files.</p>
      <div className={styles.halves}>
        <Panel title="Pirate Ship">
          <p>
            Download a CSV of the parcels that wait, one file for each kind of package. Letters need
            no label, and downloading marks nothing as shipped.
          </p>
          <Loaded query={parcels}>{(counts) => <ParcelFiles counts={counts} />}</Loaded>
          <p className={styles.hint}>
            Upload the file as it is. Saving it from a spreadsheet can drop the zero that starts a
            ZIP code.
          </p>
        </Panel>
        <Panel title="Taxes">
          <p>
            Each sale with its state, subtotal, shipping and tax, and each refund on the day it was
            made. Days follow the shop's time zone.
          </p>
          <TaxForm />
        </Panel>
      </div>
    </AdminPage>
  );
}
