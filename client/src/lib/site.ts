import { useSuspenseQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Site } from '../../../server/contract/site.ts';
import { api } from './api.ts';
import { SITE_KEY } from './query-client.ts';

const FRESH_MS = 60_000;

export function useSite(): Site {
  return useSuspenseQuery({
    queryKey: SITE_KEY,
    queryFn: () => api('GET /site'),
    // An open tab gets new settings when it regains focus, or on a later change of page.
    staleTime: FRESH_MS,
    refetchOnWindowFocus: 'always',
  }).data;
}

/** Names the browser tab after the screen, or after the site alone. */
export function useTitle(screen?: string): void {
  const { title } = useSite();
  useEffect(() => {
    document.title = screen ? `${screen} · ${title}` : title;
  }, [screen, title]);
}
