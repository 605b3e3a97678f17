import { useQuery } from '@tanstack/react-query';
import type { SearchEntry } from '../../../../../server/contract/search.ts';
import { api } from '../../../lib/api.ts';

const MAX_SHOWN = 20;
const FRESH_MS = 60_000;

/** Drops case, accents and apostrophes, and puts one space before each word. */
function fold(text: string): string {
  return ` ${text}`
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[\s\p{P}]+/gu, ' ');
}

/**
 * Returns a search for the entries that hold every typed word. Titles whose words start that way
 * come first, then other titles, then the rest. With nothing typed, it suggests the categories.
 */
function createFinder(entries: SearchEntry[]): (text: string) => SearchEntry[] {
  const folded = entries.map((entry) => ({
    entry,
    title: fold(entry.title),
    all: fold(`${entry.title} ${entry.words}`),
  }));

  return (text) => {
    const terms = fold(text).split(' ').filter(Boolean);
    if (terms.length === 0) return entries.filter(({ kind }) => kind === 'category');
    const score = (title: string): number =>
      terms.flatMap((term) => [term, ` ${term}`]).filter((part) => title.includes(part)).length;
    return folded
      .filter(({ all }) => terms.every((term) => all.includes(term)))
      .map(({ entry, title }) => ({ entry, score: score(title) }))
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
  };
}

export interface Search {
  state: 'loading' | 'failed' | 'ready';
  shown: SearchEntry[];
  total: number;
  retry: () => void;
}

/** The index is fetched only while `isWanted`, and the text never leaves the browser. */
export function useSearch(text: string, isWanted: boolean): Search {
  const index = useQuery({
    queryKey: ['search-index'],
    queryFn: async () => createFinder((await api('GET /search-index')).entries),
    enabled: isWanted,
    staleTime: FRESH_MS,
  });
  const found = (isWanted && index.data?.(text)) || [];
  const waiting = index.isError ? 'failed' : 'loading';
  return {
    state: index.data ? 'ready' : waiting,
    shown: found.slice(0, MAX_SHOWN),
    total: found.length,
    retry: () => void index.refetch(),
  };
}
