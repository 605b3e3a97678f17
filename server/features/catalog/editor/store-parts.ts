import { and, eq, inArray } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { categories, productCategories, productPictures } from '../../../../db/schema/catalog.ts';
import type { ProductValues } from '../../../contract/product-form.ts';
import { isSame } from '../../../rules/product-merge.ts';
import { findPictures } from '../../media/index.ts';
import type { EditableProduct } from './queries.ts';
import { badField } from './refusals.ts';

const UPLOADED = /^\/media\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\/(\d+\.webp)$/;

/** The id of the upload at this address, which the sweep then leaves alone. */
export async function claimUpload(tx: Transaction, path: string, url: string): Promise<string> {
  const [, id, file = ''] = UPLOADED.exec(url) ?? [];
  const stored = id && (await findPictures(tx, [id])).get(id);
  if (!stored || !stored.files.includes(file)) throw badField(path, 'Upload the picture first');
  return stored.id;
}

export async function storePictures(
  tx: Transaction,
  { id: productId, pictureRows }: EditableProduct,
  typed: ProductValues['pictures'],
): Promise<void> {
  if (
    isSame(
      typed,
      pictureRows.map(({ url, alt }) => ({ url, alt })),
    )
  )
    return;
  const old = await tx
    .delete(productPictures)
    .where(eq(productPictures.productId, productId))
    .returning();
  for (const [position, { url, alt }] of typed.entries()) {
    const known = old.find((row) => row.url === url);
    const mediaId = known ? known.mediaId : await claimUpload(tx, 'pictures', url);
    await tx.insert(productPictures).values({ productId, position, url, alt, mediaId });
  }
}

/** Its place in an archived category is kept, for the day when that comes back. */
export async function storeCategories(
  tx: Transaction,
  product: EditableProduct,
  typed: string[],
): Promise<void> {
  if ((await tx.$count(categories, inArray(categories.id, typed))) < new Set(typed).size) {
    throw badField('categoryIds', 'One of the categories does not exist');
  }
  const { productId, categoryId } = productCategories;
  const left = product.categories.map(({ id }) => id).filter((id) => !typed.includes(id));
  await tx
    .delete(productCategories)
    .where(and(eq(productId, product.id), inArray(categoryId, left)));
  if (typed.length === 0) return;
  const links = typed.map((id) => ({ productId: product.id, categoryId: id }));
  await tx.insert(productCategories).values(links).onConflictDoNothing();
}
