import type { Offer } from '../../../server/contract/catalog.ts';
import { toCents } from '../../../server/rules/money.ts';

export const MAY_COME_BACK = "In someone's checkout, may come back";

/** None can be bought now, but some are held by a checkout that may go unpaid. */
export function mayComeBack({ stock, held }: Offer): boolean {
  return stock === 0 && held > 0;
}

/** What one costs now, in cents. */
export function unitPrice({ price, saleDetails }: Offer): number {
  return saleDetails.salePrice ?? toCents(price);
}

/** "Dragon Poster (Large)", or just the name when there was no choice to make. */
export function productName(name: string, variantName: string): string {
  return variantName ? `${name} (${variantName})` : name;
}
