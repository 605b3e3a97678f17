import { type QueryKey, queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { positionOf, type QuestionsReply } from '../../../../../server/contract/faq.ts';
import type { QuestionPush } from '../../../../../server/contract/live.ts';
import { api } from '../../../lib/api.ts';
import { subscribe } from '../../../lib/live.ts';
import { queryClient } from '../../../lib/query-client.ts';
import { appendPage, applyPush, type QuestionList } from './question-list.ts';

const RETRY_MS = 5000;

/** A paged list of questions that follows the server's pushes. */
export interface QuestionSource {
  query: UseQueryOptions<QuestionList>;
  loadMore: () => Promise<void>;
  /** Shows a change made here, without waiting for a socket that may be down. */
  show: (change: QuestionPush) => void;
  /** Returns a function that stops following. */
  follow: () => () => void;
}

function createSource(
  topic: 'faq' | 'faq-admin',
  path: string,
  queryKey: QueryKey,
): QuestionSource {
  const fetchesInFlight = new Set<QuestionPush[]>();
  const loaded = (): QuestionList | undefined => queryClient.getQueryData(queryKey);
  const fetchPage = (cursor?: string): Promise<QuestionsReply> => api(path, { query: { cursor } });

  function update(change: (list: QuestionList) => QuestionList): void {
    queryClient.setQueryData<QuestionList>(queryKey, (list) => list && change(list));
  }

  /** A reply may be older than the pushes that arrived while it was on its way. */
  async function replayingPushes(fetch: () => Promise<QuestionList>): Promise<QuestionList> {
    const pushes: QuestionPush[] = [];
    fetchesInFlight.add(pushes);
    const list = await fetch().finally(() => fetchesInFlight.delete(pushes));
    return pushes.reduce(applyPush, list);
  }

  /** Goes by position and not by count, so that new questions push no old one off the screen. */
  async function fetchAllShown(): Promise<QuestionList> {
    let list = await fetchPage();
    for (;;) {
      const oldest = loaded()?.questions.at(-1);
      if (!list.cursor || !oldest || list.cursor <= positionOf(oldest)) return list;
      list = appendPage(list, await fetchPage(list.cursor));
    }
  }

  function refresh(): void {
    // Invalidating alone would settle for a first fetch that began before the change.
    void queryClient.cancelQueries({ queryKey }).then(() => {
      return queryClient.invalidateQueries({ queryKey });
    });
  }

  function onPush(push: QuestionPush): void {
    for (const pushes of fetchesInFlight) pushes.push(push);
    update((list) => applyPush(list, push));
  }

  return {
    query: queryOptions({
      queryKey,
      queryFn: () => replayingPushes(fetchAllShown),
      // Once nobody follows the list it goes stale unseen, and the owner's must not outlast them.
      gcTime: 0,
      refetchOnWindowFocus: false,
      refetchInterval: ({ state }) => (state.data && state.error ? RETRY_MS : false),
    }),
    async loadMore() {
      const page = await replayingPushes(() => fetchPage(loaded()?.cursor));
      update((list) => appendPage(list, page));
    },
    show(change) {
      onPush(change);
      refresh();
    },
    follow: () =>
      subscribe(topic, {
        onStale: refresh,
        onPush(push) {
          const { questions = [], cursor } = loaded() ?? {};
          onPush(push);
          if (push.type !== 'delete' || !cursor) return;
          // It may have been the last one behind Load More, or the last one in front of it.
          if (questions.length <= 1 || !questions.some(({ id }) => id === push.id)) refresh();
        },
      }),
  };
}

export const answeredQuestions = createSource('faq', '/faq', ['faq']);
export const allQuestions = createSource('faq-admin', '/admin/faq', ['admin', 'faq']);
