import { eq } from 'drizzle-orm';
import { inChunks, type Transaction } from '../../../../db/connection.ts';
import { artworkProducts } from '../../../../db/schema/content.ts';
import { announce } from '../../../platform/changes.ts';

/** For a product that has been merged into another. */
export async function moveArtworkTies(
  tx: Transaction,
  fromId: string,
  toId: string,
): Promise<void> {
  const moved = await tx
    .delete(artworkProducts)
    .where(eq(artworkProducts.productId, fromId))
    .returning();
  await inChunks(moved, (rows) =>
    tx
      .insert(artworkProducts)
      .values(rows.map((row) => ({ ...row, productId: toId })))
      .onConflictDoNothing(),
  );
  await announce(tx, 'gallery');
}
