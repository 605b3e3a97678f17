import type { InfiniteData, QueryKey } from '@tanstack/react-query';
import type { FirstData } from '../../../server/contract/site.ts';
import { GALLERY_KEYS } from '../features/content/index.ts';
import { CATALOG_KEYS } from '../features/shop/index.ts';
import { queryClient, SITE_KEY } from '../lib/query-client.ts';

const FIRST_SCREEN_MS = 2000;

function onePage(page: object): InfiniteData<object> {
  return { pages: [page], pageParams: [undefined] };
}

/** Lets the first screen draw without a request. Vite's development server embeds nothing. */
export function adoptFirstData(): void {
  const json = document.getElementById('first-data')?.textContent;
  if (!json) return;
  const { site, categories, list, product, showcase, gallery, artwork } = JSON.parse(
    json,
  ) as FirstData;
  // Dated ahead, or each screen would ask for its data again as it appears.
  const updatedAt = Date.now() + FIRST_SCREEN_MS;
  const adopt = (key: QueryKey, data: object): unknown =>
    queryClient.setQueryData(key, data, { updatedAt });
  adopt(SITE_KEY, site);
  if (categories) adopt(CATALOG_KEYS.categories, categories);
  if (list) adopt(CATALOG_KEYS.items(list.slug), onePage(list.firstPage));
  if (product) adopt(CATALOG_KEYS.product(product.slug), product);
  if (showcase) adopt(CATALOG_KEYS.showcase, showcase);
  if (gallery) adopt(GALLERY_KEYS.list(''), onePage(gallery));
  if (artwork) adopt(GALLERY_KEYS.artwork(artwork.slug), artwork);
}
