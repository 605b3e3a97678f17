import { Router } from 'express';
import { readStorefront } from '../features/catalog/index.ts';
import { readPublicGallery } from '../features/content/index.ts';
import { cachedUntilChange } from '../platform/cache.ts';
import type { Deps } from '../platform/deps.ts';
import { escapeHtml } from '../platform/html.ts';
import { artworkPath, categoryPath, itemPath } from '../rules/paths.ts';
import { safeArtworkPicture } from './gallery-pages.ts';
import { pictureLinker } from './previews/sources.ts';
import { safeItemPicture } from './shop-pages.ts';

const FIXED_PATHS = ['/', '/about', '/FAQ', '/policies', '/gallery', '/shop', '/shop/all'];

const readSitemap = cachedUntilChange(['catalog', 'gallery', 'settings'], async (deps) => {
  const [storefront, { artworks }, linksOf] = await Promise.all([
    readStorefront(deps),
    readPublicGallery(deps),
    pictureLinker(deps),
  ]);
  function entry(path: string, image?: string): string {
    const picture =
      image && `<image:image><image:loc>${escapeHtml(image)}</image:loc></image:image>`;
    return `<url><loc>${escapeHtml(deps.config.publicUrl + path)}</loc>${picture ?? ''}</url>`;
  }
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">',
    ...FIXED_PATHS.map((path) => entry(path)),
    ...storefront.categories
      .filter(({ isOpen }) => isOpen)
      .map(({ slug }) => entry(categoryPath(slug))),
    ...storefront.items.map((item) => entry(itemPath(item), linksOf(safeItemPicture(item)).full)),
    ...artworks.map((artwork) =>
      entry(artworkPath(artwork), linksOf(safeArtworkPicture(artwork)).full),
    ),
    '</urlset>\n',
  ].join('\n');
});

export function crawlerRoutes(deps: Deps): Router {
  // Private pages stay open to crawlers, which must fetch one to read its `noindex`.
  const robots = `User-agent: *\nDisallow: /api/admin/\n\nSitemap: ${deps.config.publicUrl}/sitemap.xml\n`;
  return Router()
    .get('/robots.txt', (_req, res) => {
      res.type('text').send(robots);
    })
    .get('/sitemap.xml', async (_req, res) => {
      res.type('xml').send(await readSitemap(deps));
    });
}
