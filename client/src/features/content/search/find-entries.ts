import type { SearchEntry } from '../../../../../server/contract/search.ts';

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
export function createFinder(entries: SearchEntry[]): (text: string) => SearchEntry[] {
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
