import { only, type Transaction } from '../../../../db/connection.ts';
import { productPictures, products } from '../../../../db/schema/catalog.ts';
import { pickFields } from '../../../contract/product-fields.ts';
import { addVariants } from '../../stock/index.ts';
import { COPIED_FIELDS } from './fields.ts';
import { FIRST_PLACE, freeSlug } from './placement.ts';
import { findProduct } from './queries.ts';
import { storeCategories } from './store-parts.ts';

/** A draft of the shop's own. Units on a shelf cannot be copied, so it waits for its own count. */
export async function duplicateProduct(tx: Transaction, id: string): Promise<string> {
  const original = await findProduct(tx, id);
  const name = `${original.name} (copy)`;
  const { id: productId } = only(
    await tx
      .insert(products)
      .values({
        ...pickFields(original, COPIED_FIELDS),
        name,
        source: 'shop',
        status: 'draft',
        slug: await freeSlug(tx, name),
        position: FIRST_PLACE,
      })
      .returning(),
  );
  for (const { name, position, price, salePrice, tracked } of original.variants) {
    const needsCount = tracked;
    await addVariants(tx, [{ productId, name, position, price, salePrice, tracked, needsCount }]);
  }
  for (const picture of original.pictureRows) {
    await tx.insert(productPictures).values({ ...picture, productId });
  }
  const categoryIds = original.categories.map((category) => category.id);
  await storeCategories(tx, { ...original, id: productId }, categoryIds);
  return productId;
}
