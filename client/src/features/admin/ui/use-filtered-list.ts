import {
  type InfiniteData,
  keepPreviousData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';

export type FilteredList<Page> = UseInfiniteQueryResult<InfiniteData<Page>>;

/** A back-office list, page by page. Its rows stay on screen while another filter loads. */
export function useFilteredList<Page extends { cursor?: string }>(
  key: string[],
  path: string,
  filter: Record<string, string | number | undefined>,
): FilteredList<Page> {
  return useInfiniteQuery({
    queryKey: [...key, 'list', filter],
    queryFn: ({ pageParam: cursor }) => api<Page>(path, { query: { ...filter, cursor } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ cursor }) => cursor,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
