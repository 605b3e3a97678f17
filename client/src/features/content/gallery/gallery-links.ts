/** Marks a history entry whose lightbox was opened from a grid, so that closing can go back. */
export const FROM_GRID = 'from-grid';

/** The query string that keeps a filter. */
export function tagSearch(tag: string): string {
  return tag && `?${new URLSearchParams({ tag }).toString()}`;
}
