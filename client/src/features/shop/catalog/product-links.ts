import type { Item } from '../../../../../server/contract/catalog.ts';
import { categoryPath } from '../../../../../server/rules/paths.ts';

/** Marks a history entry whose popup was opened from its list, so that closing can go back. */
export const FROM_LIST = 'from-list';

export function productPath(categorySlug: string, item: Item): string {
  return `${categoryPath(categorySlug)}/${encodeURIComponent(item.slug)}`;
}
