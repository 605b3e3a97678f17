import type { Transaction } from '../../../../db/connection.ts';
import type { VariantRow } from '../../../../db/schema/stock.ts';
import type { SquareProductValues, VariantValues } from '../../../contract/product-form.ts';
import { addVariants, changeVariants } from '../../stock/index.ts';
import type { ProductRecord } from '../records.ts';
import { countOf } from './present.ts';
import { badField } from './refusals.ts';

type Prices = Pick<VariantRow, 'price' | 'salePrice'>;

/** Only a pair that was just typed: Square or an import may have left any. */
function checkSalePrice(index: number, { price, salePrice }: Prices, known?: Prices): void {
  if (known?.price === price && known.salePrice === salePrice) return;
  if (price !== null && salePrice !== null && salePrice >= price) {
    throw badField(`variants.${index}.salePrice`, 'Sale price must be below the price');
  }
}

/** The count is written only when it is a new one. */
function stockColumns(
  index: number,
  { tracked, stock }: VariantValues,
  known?: VariantRow,
): Partial<VariantRow> {
  if (!tracked) return { tracked, needsCount: false };
  if (stock === null) {
    if (known?.needsCount) return {};
    throw badField(`variants.${index}.stock`, 'Say how many there are, or stop counting stock');
  }
  return known && countOf(known) === stock ? {} : { tracked, onHand: stock, needsCount: false };
}

/** The product's variants must be locked. One that is left out is archived, as orders name it. */
export async function storeVariants(
  tx: Transaction,
  product: ProductRecord,
  typed: VariantValues[],
): Promise<void> {
  for (const [position, variant] of typed.entries()) {
    const known = product.variants.find(({ id }) => id === variant.id);
    checkSalePrice(position, variant, known);
    const { name, sku, price, salePrice } = variant;
    const stock = stockColumns(position, variant, known);
    const values = { name, sku, price, salePrice, position, ...stock };
    if (known) await changeVariants(tx, [known.id], values);
    else await addVariants(tx, [{ ...values, productId: product.id }]);
  }
  const removed = product.variants
    .map(({ id }) => id)
    .filter((id) => !typed.some((v) => v.id === id));
  await changeVariants(tx, removed, { archived: true });
}

/** All that the shop owns of Square's variants. */
export async function storeSalePrices(
  tx: Transaction,
  product: ProductRecord,
  typed: SquareProductValues['variants'],
): Promise<void> {
  for (const [index, { id, salePrice }] of typed.entries()) {
    const known = product.variants.find((variant) => variant.id === id);
    if (!known || known.salePrice === salePrice) continue;
    checkSalePrice(index, { price: known.price, salePrice });
    await changeVariants(tx, [id], { salePrice, salePriceEdited: true });
  }
}
