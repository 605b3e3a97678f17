import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Showcase as Shown } from '../../../../../server/contract/gallery.ts';
import { api } from '../../../lib/api.ts';
import { useTitle } from '../../../lib/site.ts';
import { useElapsed } from '../../../lib/use-elapsed.ts';
import { ReportForm } from '../../content/index.ts';
import { CATALOG_KEYS } from '../catalog/catalog-queries.ts';
import { useLiveStock } from '../catalog/live-stock.ts';
import { Hero } from './hero.tsx';
import { Showcase } from './showcase.tsx';

const PATIENCE_MS = 3000;

export function HomePage(): ReactNode {
  useTitle();
  useLiveStock();
  const { data, isFetched } = useQuery({
    queryKey: CATALOG_KEYS.showcase,
    queryFn: () => api<Shown>('/showcase'),
  });
  const outOfPatience = useElapsed(PATIENCE_MS);
  return (
    <>
      <Hero />
      {data && <Showcase {...data} />}
      {/* Waits for what would push it down, but not long: it is how a broken shop gets reported. */}
      {(isFetched || outOfPatience) && <ReportForm />}
    </>
  );
}
