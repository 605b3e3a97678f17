import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { ReportList } from '../../../../../server/contract/reports.ts';
import { api, orNull } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { queryClient } from '../../../lib/query-client.ts';
import { type FilteredList, useFilteredList } from '../ui/use-filtered-list.ts';

const REPORTS_KEY = ['admin', 'reports'];

export function useReports(done: boolean): FilteredList<ReportList> {
  return useFilteredList(REPORTS_KEY, '/admin/reports', { done: String(done) });
}

interface Change {
  request: Parameters<typeof api>[1];
  success: string;
  failure: string;
}

/** Stays pending until the list shows the change. A report that is already gone is no failure. */
export function useReportChange(
  id: string,
  { request, success, failure }: Change,
): UseMutationResult<unknown, Error, void> {
  return useMutation({
    mutationFn: () => orNull(api(`/admin/reports/${id}`, request)),
    onSuccess: () => {
      notify.success(success);
      return queryClient.invalidateQueries({ queryKey: REPORTS_KEY });
    },
    onError: (error) => notify.failure(error, failure),
  });
}
