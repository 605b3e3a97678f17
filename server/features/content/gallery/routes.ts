import { and, eq, ne } from 'drizzle-orm';
import { type Request, type RequestHandler, Router } from 'express';
import { products } from '../../../../db/schema/catalog.ts';
import { artworks } from '../../../../db/schema/content.ts';
import { slugParams } from '../../../contract/catalog.ts';
import {
  artworkForm,
  artworkParams,
  galleryOrder,
  galleryQuery,
  newArtwork,
  type OwnedArtwork,
  type OwnedGallery,
} from '../../../contract/gallery.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { keptJson } from '../../../platform/reply-cache.ts';
import { readStorefront } from '../../catalog/index.ts';
import { findArtwork, listArtworks, showcaseOf } from './browse.ts';
import { addArtwork, changeGallery, deleteArtwork, orderArtworks, saveArtwork } from './changes.ts';
import { type PublicGallery, readPublicGallery } from './public-gallery.ts';
import { loadArtworks, noSuchArtwork } from './records.ts';

export function galleryRoutes(deps: Deps): Router {
  const answer = (read: (req: Request, gallery: PublicGallery) => unknown): RequestHandler =>
    keptJson(deps, [readPublicGallery], (req, [gallery]) => read(req, gallery));

  return Router()
    .get(
      '/api/gallery',
      answer((req, gallery) => listArtworks(gallery, parse(galleryQuery, req.query))),
    )
    .get(
      '/api/gallery/:slug',
      answer((req, gallery) => findArtwork(gallery, parse(slugParams, req.params).slug)),
    )
    .get(
      '/api/showcase',
      keptJson(deps, [readPublicGallery, readStorefront], (_req, sources) =>
        showcaseOf(...sources),
      ),
    );
}

async function loadGallery(deps: Deps): Promise<OwnedGallery> {
  return {
    artworks: await loadArtworks(deps),
    products: await deps.db
      .select({ id: products.id, name: products.name })
      .from(products)
      .where(and(ne(products.status, 'archived'), eq(products.withdrawn, false)))
      .orderBy(products.name),
  };
}

async function loadArtwork(deps: Deps, id: string): Promise<OwnedArtwork> {
  const [artwork] = await loadArtworks(deps, eq(artworks.id, id));
  if (!artwork) throw noSuchArtwork();
  return artwork;
}

export function galleryAdminRoutes(deps: Deps): Router {
  return Router()
    .get('/api/admin/gallery', async (_req, res) => {
      res.json(await loadGallery(deps));
    })
    .post('/api/admin/gallery', async (req, res) => {
      const artwork = parse(newArtwork, req.body);
      const id = await changeGallery(deps, (tx) => addArtwork(tx, artwork));
      res.status(201).json(await loadArtwork(deps, id));
    })
    .put('/api/admin/gallery/order', async (req, res) => {
      const { ids } = parse(galleryOrder, req.body);
      await changeGallery(deps, (tx) => orderArtworks(tx, ids));
      res.json({});
    })
    .put('/api/admin/gallery/:id', async (req, res) => {
      const { id } = parse(artworkParams, req.params);
      const form = parse(artworkForm, req.body);
      await changeGallery(deps, (tx) => saveArtwork(tx, id, form));
      res.json(await loadArtwork(deps, id));
    })
    .delete('/api/admin/gallery/:id', async (req, res) => {
      const { id } = parse(artworkParams, req.params);
      await changeGallery(deps, (tx) => deleteArtwork(tx, id));
      res.json({});
    });
}
