import { eq, inArray, sql } from 'drizzle-orm';
import { only, type Transaction } from '../../../../db/connection.ts';
import { products } from '../../../../db/schema/catalog.ts';
import { artworkProducts, type ArtworkRow, artworks } from '../../../../db/schema/content.ts';
import type { ArtworkForm, NewArtwork } from '../../../contract/gallery.ts';
import { announce, transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { freeSlug } from '../../catalog/index.ts';
import { findPictures, toUpload } from '../../media/index.ts';
import { noSuchArtwork } from './records.ts';

/** One change at a time, so that two never claim the same slug or place. */
export function changeGallery<Result>(
  deps: Deps,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return transact(deps, async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('dungeon-shop gallery'))`);
    await announce(tx, 'gallery');
    return change(tx);
  });
}

async function pictureColumns(
  tx: Transaction,
  mediaId: string,
): Promise<Pick<ArtworkRow, 'mediaId' | 'url' | 'width' | 'height'>> {
  const stored = only([...(await findPictures(tx, [mediaId])).values()]);
  const { url, width = 0, height = 0 } = toUpload(stored);
  return { mediaId, url, width, height };
}

/** As a draft, at the front of the gallery. */
export async function addArtwork(tx: Transaction, { mediaId, title }: NewArtwork): Promise<string> {
  const added = await tx
    .insert(artworks)
    .values({
      ...(await pictureColumns(tx, mediaId)),
      source: 'shop',
      status: 'draft',
      slug: await freeSlug(tx, artworks, title),
      title,
      position: sql`(select coalesce(min(position), 0) - 1 from ${artworks})`,
    })
    .returning();
  return only(added).id;
}

async function linkProducts(tx: Transaction, artworkId: string, ids: string[]): Promise<void> {
  if ((await tx.$count(products, inArray(products.id, ids))) < ids.length) {
    throw new ShopError('BAD_INPUT', 'One of the linked products does not exist');
  }
  await tx.delete(artworkProducts).where(eq(artworkProducts.artworkId, artworkId));
  if (ids.length === 0) return;
  await tx.insert(artworkProducts).values(ids.map((productId) => ({ artworkId, productId })));
}

export async function saveArtwork(tx: Transaction, id: string, form: ArtworkForm): Promise<void> {
  const { productIds, mediaId, ...columns } = form;
  const [before] = await tx.select().from(artworks).where(eq(artworks.id, id));
  if (!before) throw noSuchArtwork();
  // Links to a live piece must keep working, so only a draft's address follows its title.
  const renamed = before.status === 'draft' && before.title !== form.title;
  await tx
    .update(artworks)
    .set({
      ...columns,
      ...(renamed && { slug: await freeSlug(tx, artworks, form.title, id) }),
      // With the owner's own picture it is no longer the demo's, and outlives the demo.
      ...(mediaId && { ...(await pictureColumns(tx, mediaId)), source: 'shop' }),
    })
    .where(eq(artworks.id, id));
  await linkProducts(tx, id, productIds);
}

/** The pieces that `ids` leaves out keep their own order. */
export async function orderArtworks(
  tx: Transaction,
  ids: string[],
  othersLast: boolean,
): Promise<void> {
  const place = sql`array_position(${sql.param(ids)}::uuid[], id)`;
  await tx.execute(sql`
    update ${artworks} set position = ranked.position from (
      select id, row_number() over (
        order by coalesce(${place}, ${othersLast ? ids.length + 1 : 0}), position, created_at desc, id
      ) as position from ${artworks}
    ) as ranked where ranked.id = artworks.id`);
}

export async function deleteArtwork(tx: Transaction, id: string): Promise<void> {
  const deleted = await tx.delete(artworks).where(eq(artworks.id, id)).returning();
  if (deleted.length === 0) throw noSuchArtwork();
}
