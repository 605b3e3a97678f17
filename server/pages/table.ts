import { showcaseOf } from '../features/content/index.ts';
import { describeArtwork, describeGallery } from './gallery-pages.ts';
import type { DescribePage, Page, PageRequest } from './page.ts';
import { describeCategory, describeProduct, describeShop } from './shop-pages.ts';

/** Every path that the client routes, in client/src/app/routes.tsx. The first match counts. */
const PAGES: Record<string, DescribePage> = {
  '/': ({ site, gallery, storefront }) => ({
    path: '/',
    schema: { '@type': 'WebSite', name: site.title },
    data: { showcase: showcaseOf(gallery, storefront) },
  }),
  '/about': ({ site }) => ({
    path: '/about',
    title: 'About',
    description: `Meet ${site.artistName}.`,
  }),
  '/faq': ({ site }) => ({
    path: '/FAQ',
    title: 'FAQ',
    description: `Questions for ${site.artistName}, and the answers.`,
  }),
  '/policies': () => ({ path: '/policies', title: 'Shipping and refunds' }),
  '/gallery': describeGallery,
  '/gallery/:slug': describeArtwork,
  '/shop': describeShop,
  '/shop/:category': describeCategory,
  '/shop/:category/:product': describeProduct,
  '/cart': () => ({ title: 'Your Shopping Cart' }),
  '/paysuccess': () => ({ title: 'Payment' }),
  '/orders/:token': () => ({ title: 'Your order' }),
  '/demo-pay/:token': ({ site }) => (site.mode === 'demo' ? { title: 'Demo checkout' } : null),
  '/admin/*': () => ({ title: 'Back office' }),
};

/** As the client's router matches: in any case, and with any number of slashes at the end. */
const MATCHERS = Object.entries(PAGES).map(([pattern, describe]) => {
  const source = pattern.replace(/:(\w+)/g, '(?<$1>[^/]+)').replace('/*', '(?:/.*)?');
  return { matcher: new RegExp(`^${source}/*$`, 'i'), describe };
});

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Null when there is no page at the path. */
export function describePath(path: string, shop: Omit<PageRequest, 'params'>): Page | null {
  for (const { matcher, describe } of MATCHERS) {
    const match = matcher.exec(path);
    if (!match) continue;
    const params: PageRequest['params'] = {};
    for (const [name, part] of Object.entries(match.groups ?? {})) params[name] = decode(part);
    return describe({ ...shop, params });
  }
  return null;
}
