import { and, inArray } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { products } from '../../../../db/schema/catalog.ts';
import type { ProductStatus } from '../../../contract/product-fields.ts';
import type { StatusReply } from '../../../contract/products.ts';
import { loadProducts, type ProductRecord } from '../records.ts';
import { isOffered } from './queries.ts';

function obstacle(product: ProductRecord | undefined, status: ProductStatus): string | null {
  if (!product) return 'There is no such product';
  const { variants } = product;
  const isPriced = variants.length > 0 && variants.every(({ price }) => price !== null);
  return status === 'live' && !isPriced ? 'It needs a price' : null;
}

/** Changes those that can be changed, and says why the rest cannot. */
export async function setStatus(
  tx: Transaction,
  ids: string[],
  status: ProductStatus,
): Promise<StatusReply> {
  const found = await loadProducts(tx, and(inArray(products.id, ids), isOffered));
  const byId = new Map(found.map((product) => [product.id, product]));
  const reply: StatusReply = { changed: [], refused: [] };
  for (const id of ids) {
    const reason = obstacle(byId.get(id), status);
    if (reason) reply.refused.push({ id, name: byId.get(id)?.name ?? id, reason });
    else reply.changed.push(id);
  }
  await tx.update(products).set({ status }).where(inArray(products.id, reply.changed));
  return reply;
}
