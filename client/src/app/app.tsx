import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, Suspense } from 'react';
import { queryClient } from '../lib/query-client.ts';
import { Spinner } from '../ui/spinner.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { AppRoutes } from './routes.tsx';
import { Shell } from './shell.tsx';

/** Goes inside a router. */
export function App(): ReactNode {
  return (
    <QueryClientProvider client={queryClient}>
      <ErrorBoundary>
        <Suspense fallback={<Spinner />}>
          <Shell>
            <AppRoutes />
          </Shell>
        </Suspense>
      </ErrorBoundary>
    </QueryClientProvider>
  );
}
