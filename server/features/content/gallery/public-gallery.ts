import type { Artwork, ArtworkProduct } from '../../../contract/gallery.ts';
import { cachedUntilChange } from '../../../platform/cache.ts';
import type { Deps } from '../../../platform/deps.ts';
import { itemPath } from '../../../rules/paths.ts';
import { readStorefront } from '../../catalog/index.ts';
import { invitationFor } from './invitation.ts';
import { loadArtworks } from './records.ts';

/** The gallery as visitors see it. Never changed: a change to the shop makes a new one. */
export interface PublicGallery {
  artworks: Artwork[];
  bySlug: Map<string, Artwork>;
  tags: string[];
  /** Every piece's place, drafts too, so that a cursor outlives a piece that was taken down. */
  ranks: Map<string, number>;
}

function tagsByUse(artworks: Artwork[]): string[] {
  const counts = new Map<string, number>();
  for (const tag of artworks.flatMap(({ tags }) => tags)) {
    counts.set(tag, (counts.get(tag) ?? 0) + 1);
  }
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b)).map(([tag]) => tag);
}

async function productsInShop(deps: Deps): Promise<Map<string, ArtworkProduct>> {
  const { items, categories } = await readStorefront(deps);
  const names = new Map(categories.map(({ slug, name }) => [slug, name]));
  return new Map(
    items.map((item) => {
      const invitation = invitationFor(names.get(item.categories[0] ?? ''));
      return [item.id, { id: item.id, name: item.name, path: itemPath(item), invitation }];
    }),
  );
}

export const readPublicGallery = cachedUntilChange(
  ['gallery', 'catalog'],
  async (deps): Promise<PublicGallery> => {
    const [all, inShop] = await Promise.all([loadArtworks(deps), productsInShop(deps)]);
    const artworks = all
      .filter(({ status }) => status === 'live')
      .map(({ id, slug, title, description, tags, featured, mature, picture, productIds }) => {
        const products = productIds
          .flatMap((productId) => inShop.get(productId) ?? [])
          .sort((a, b) => a.name.localeCompare(b.name));
        return { id, slug, title, description, tags, featured, mature, picture, products };
      });
    return {
      artworks,
      bySlug: new Map(artworks.map((artwork) => [artwork.slug, artwork])),
      tags: tagsByUse(artworks),
      ranks: new Map(all.map(({ id }, rank) => [id, rank])),
    };
  },
);
