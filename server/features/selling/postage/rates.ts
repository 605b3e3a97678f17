import type { Rate } from '../../../adapters/shipping/carrier.ts';
import type { PackageType } from '../../../contract/limits.ts';
import type { RateTable, Settings } from '../../../contract/settings.ts';
import type { Line } from '../../catalog/index.ts';
import { weigh } from './parcel.ts';

const ENVELOPE_OUNCES = 0.2;

/** Null unless every line is a flat item of the rate's category, and together they are light enough. */
export function asLetter(
  { cost, maxOunces, categoryId }: NonNullable<Settings['letterRate']>,
  lines: Line[],
): (Rate & { weight: number }) | null {
  const fits = lines.every(
    ({ product }) =>
      product.packageType === 'mailer' && product.categories.some(({ id }) => id === categoryId),
  );
  const weight = weigh(lines, ENVELOPE_OUNCES);
  // The name is how the buyer learns that there is no tracking: in the quote, at Square and after.
  return fits && weight <= maxOunces ? { cost, weight, serviceName: 'Untracked letter' } : null;
}

/** The package's price for its first item, and each other item's price as a further one. */
export function rateFromTable(table: RateTable, packageType: PackageType, lines: Line[]): Rate {
  const allAsFurther = lines.reduce(
    (sum, { product, quantity }) => sum + quantity * table[product.packageType].further,
    0,
  );
  const { first, further } = table[packageType];
  return { cost: first + allAsFurther - further, serviceName: 'Standard shipping' };
}
