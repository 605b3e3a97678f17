import { inArray, or } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { variants } from '../../../db/schema/stock.ts';
import type { CartItem } from '../../contract/cart.ts';
import { ShopError } from '../../platform/errors.ts';
import type { PricedLine } from '../../rules/money.ts';
import { availableStock, outOfStock } from '../stock/index.ts';
import {
  isInShop,
  isReleased,
  loadProducts,
  type PricedVariant,
  salePriceOf,
  type ShopProduct,
} from './records.ts';

/** Some of one variant, at today's price. */
export interface Line extends PricedLine {
  product: ShopProduct;
  variant: PricedVariant;
}

export function noSuchProduct(): ShopError {
  return new ShopError('NOT_FOUND', 'That product is not in the shop');
}

/** A product's own id stands for its first variant. */
export function toLine(product: ShopProduct | undefined, item: CartItem): Line {
  const variant = product?.variants.find(({ id }) => [id, product.id].includes(item.product));
  if (!product || !variant) throw noSuchProduct();
  const unitPrice = salePriceOf(product, variant) ?? variant.price;
  return { product, variant, unitPrice, quantity: item.quantity };
}

/** Reads past every cache. Items that name the same variant become one line. */
export async function loadLines(db: Queryable, items: CartItem[]): Promise<Line[]> {
  const ids = items.map((item) => item.product);
  const parents = db
    .select({ id: variants.productId })
    .from(variants)
    .where(inArray(variants.id, ids));
  const found = await loadProducts(
    db,
    or(inArray(products.id, ids), inArray(products.id, parents)),
  );
  const inShop = found.filter(isInShop);

  const lines = new Map<string, Line>();
  for (const item of items) {
    const product = inShop.find((p) => [p, ...p.variants].some(({ id }) => id === item.product));
    const line = toLine(product, item);
    line.quantity += lines.get(line.variant.id)?.quantity ?? 0;
    lines.set(line.variant.id, line);
  }
  return [...lines.values()];
}

/** The most of a line's variant that one buyer may have. */
export function mostAllowed({ product, variant }: Line, ownHold = 0): number {
  if (!isReleased(product)) return 0;
  return Math.min(product.maxPerPurchase, availableStock(variant, ownHold));
}

/** Why a buyer may have no more than `mostAllowed`. */
export function tooMany({ product, variant, quantity }: Line, ownHold = 0): ShopError {
  const { name, maxPerPurchase } = product;
  if (!isReleased(product)) return new ShopError('NOT_RELEASED', `${name} is not on sale yet`);
  const left = availableStock(variant, ownHold);
  if (left === 0 || quantity <= maxPerPurchase) return outOfStock(name, left);
  return new ShopError('OVER_LIMIT', `The limit for ${name} is ${maxPerPurchase} per purchase`);
}

export function assertAllowed(lines: Line[], ownHolds: Map<string, number>): void {
  for (const line of lines) {
    const ownHold = ownHolds.get(line.variant.id);
    if (line.quantity > mostAllowed(line, ownHold)) throw tooMany(line, ownHold);
  }
}
