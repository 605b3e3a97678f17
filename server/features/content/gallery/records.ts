import { and, desc, eq, getTableColumns, ne, type SQL, sql } from 'drizzle-orm';
import { products } from '../../../../db/schema/catalog.ts';
import { artworkProducts, artworks } from '../../../../db/schema/content.ts';
import { media } from '../../../../db/schema/media.ts';
import type { OwnedArtwork, OwnedGallery } from '../../../contract/gallery.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { pick } from '../../../rules/pick.ts';
import { toPicture } from '../../media/index.ts';

export function noSuchArtwork(): ShopError {
  return new ShopError('NOT_FOUND', 'There is no such artwork');
}

/** In the gallery's order, drafts included. The demo's pieces are gone once Square is configured. */
export async function loadArtworks({ db, payments }: Deps, where?: SQL): Promise<OwnedArtwork[]> {
  const linked = db
    .select({ id: artworkProducts.productId })
    .from(artworkProducts)
    .where(eq(artworkProducts.artworkId, artworks.id))
    .orderBy(artworkProducts.productId);
  const rows = await db
    .select({
      ...getTableColumns(artworks),
      stored: media,
      productIds: sql<string[]>`array${linked}`,
    })
    .from(artworks)
    .leftJoin(media, eq(media.id, artworks.mediaId))
    .where(and(where, payments.mode === 'demo' ? undefined : ne(artworks.source, 'demo')))
    .orderBy(artworks.position, desc(artworks.createdAt), artworks.id);
  return rows.map(({ url, alt, width, height, stored, ...row }) => ({
    ...pick(row, ['id', 'slug', 'title', 'description', 'tags', 'status', 'featured', 'mature']),
    alt,
    productIds: row.productIds,
    picture: { ...toPicture({ url, alt: alt || row.title }, stored), width, height },
  }));
}

export async function loadArtwork(deps: Deps, id: string): Promise<OwnedArtwork> {
  const [artwork] = await loadArtworks(deps, eq(artworks.id, id));
  if (!artwork) throw noSuchArtwork();
  return artwork;
}

export async function loadGallery(deps: Deps): Promise<OwnedGallery> {
  return {
    artworks: await loadArtworks(deps),
    products: await deps.db
      .select({ id: products.id, name: products.name })
      .from(products)
      .where(and(ne(products.status, 'archived'), eq(products.withdrawn, false)))
      .orderBy(products.name),
  };
}
