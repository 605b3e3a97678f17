import type { Artwork, GalleryQuery, GalleryReply, Showcase } from '../../../contract/gallery.ts';
import { ShopError } from '../../../platform/errors.ts';
import type { Storefront } from '../../catalog/index.ts';
import type { PublicGallery } from './public-gallery.ts';
import { noSuchArtwork } from './records.ts';

const PAGE_SIZE = 30;

export function listArtworks(gallery: PublicGallery, query: GalleryQuery): GalleryReply {
  const { ranks, tags } = gallery;
  const { tag, product, cursor } = query;
  const after = cursor ? ranks.get(cursor) : -1;
  if (after === undefined) throw new ShopError('BAD_INPUT', 'cursor is not one of ours');
  const rest = gallery.artworks.filter(
    (artwork) =>
      (ranks.get(artwork.id) ?? 0) > after &&
      (!tag || artwork.tags.includes(tag)) &&
      (!product || artwork.products.some(({ id }) => id === product)),
  );
  const artworks = rest.slice(0, PAGE_SIZE);
  return { artworks, tags, cursor: rest.length > PAGE_SIZE ? artworks.at(-1)?.id : undefined };
}

export function findArtwork({ bySlug }: PublicGallery, slug: string): Artwork {
  const artwork = bySlug.get(slug);
  if (!artwork) throw noSuchArtwork();
  return artwork;
}

const FEATURED_ON_HOME = 6;
const NEWEST_ON_HOME = 4;

/** The featured pieces, and the newest products that are not sold out. */
export function showcaseOf({ artworks }: PublicGallery, { items, byId }: Storefront): Showcase {
  const addedAt = (id: string): number => byId.get(id)?.createdAt.getTime() ?? 0;
  return {
    featured: artworks.filter(({ featured }) => featured).slice(0, FEATURED_ON_HOME),
    newest: items
      .filter(({ stock, releaseAt }) => stock > 0 || releaseAt)
      .sort((a, b) => addedAt(b.id) - addedAt(a.id))
      .slice(0, NEWEST_ON_HOME),
  };
}
