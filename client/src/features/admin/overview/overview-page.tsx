import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../../lib/api.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { AdminPage } from '../ui/admin-page.tsx';
import { Checklist } from './checklist.tsx';
import { LowStockList } from './low-stock-list.tsx';
import { SalesPanel } from './sales-panel.tsx';
import { Troubles } from './troubles.tsx';
import { Waiting } from './waiting.tsx';
import { usePause } from '../../../lib/site.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';

export function OverviewPage(): ReactNode {
  const pause = usePause();
  const query = useQuery({
    queryKey: ['admin', 'overview'],
    queryFn: () => api('GET /admin/overview'),
    // Polls faster while something is failing, so that a fix shows soon.
    refetchInterval: ({ state }) => (state.data?.troubles.length ? 5000 : 30_000),
  });
  return (
    <AdminPage title="Today">
      {pause && (
        <Callout
          action={
            <ButtonLink size="small" to="/admin/settings/pause">
              Reopen
            </ButtonLink>
          }
        >{`Paused: ${pause}`}</Callout>
      )}
      <Loaded query={query}>
        {(overview) => (
          <>
            {overview.troubles.length > 0 && <Troubles troubles={overview.troubles} />}
            <Waiting {...overview} />
            {overview.setup && <Checklist done={overview.setup} />}
            {overview.lowStock.length > 0 && <LowStockList variants={overview.lowStock} />}
            <SalesPanel />
          </>
        )}
      </Loaded>
    </AdminPage>
  );
}
