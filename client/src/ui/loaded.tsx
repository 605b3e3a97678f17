import type { ReactNode } from 'react';
import { Outage } from './scene.tsx';
import { Spinner } from './spinner.tsx';

interface LoadedProps<Data> {
  query: { data: Data | undefined; isError: boolean; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A spinner, then the data or a way to retry. A failed refresh leaves what was shown. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.isError ? <Outage onRetry={query.refetch} /> : <Spinner />;
}
