import type { Handlers } from '../../../platform/api/handlers.ts';
import { cachedJson } from '../../../platform/reply-cache.ts';
import { readStorefront } from '../../catalog/index.ts';
import { addArtwork, changeGallery, deleteArtwork, orderArtworks, saveArtwork } from './changes.ts';
import { findArtwork, listArtworks, readPublicGallery, showcaseOf } from './public-gallery.ts';
import { loadArtwork, loadGallery, loadLinkableProducts } from './records.ts';

export const galleryHandlers = {
  'GET /gallery': cachedJson([readPublicGallery], ({ query }, [gallery]) =>
    listArtworks(gallery, query),
  ),
  'GET /gallery/:slug': cachedJson([readPublicGallery], ({ params }, [gallery]) =>
    findArtwork(gallery, params.slug),
  ),
  'GET /showcase': cachedJson([readPublicGallery, readStorefront], (_call, sources) =>
    showcaseOf(...sources),
  ),
  'GET /admin/gallery': ({ deps, query }) => loadGallery(deps, query),
  'GET /admin/gallery/:id': async ({ deps, params }) => ({
    artwork: await loadArtwork(deps, params.id),
    products: await loadLinkableProducts(deps),
    tags: (await readPublicGallery(deps)).tags,
  }),
  'POST /admin/gallery': async ({ deps, body }) =>
    loadArtwork(deps, await changeGallery(deps, (tx) => addArtwork(tx, body))),
  'PUT /admin/gallery/order': async ({ deps, body }) => {
    await changeGallery(deps, (tx) => orderArtworks(tx, body.ids, body.othersLast));
    return {};
  },
  'PUT /admin/gallery/:id': async ({ deps, params, body }) => {
    await changeGallery(deps, (tx) => saveArtwork(tx, params.id, body));
    return loadArtwork(deps, params.id);
  },
  'DELETE /admin/gallery/:id': async ({ deps, params }) => {
    await changeGallery(deps, (tx) => deleteArtwork(tx, params.id));
    return {};
  },
} satisfies Partial<Handlers>;
