import type { Parcel } from '../../../adapters/shipping/carrier.ts';
import { PACKAGE_TYPES, type PackageType } from '../../../contract/limits.ts';
import type { Line } from '../../catalog/index.ts';

/** Each empty package. */
export const PACKAGES: Record<PackageType, Parcel> = {
  mailer: { ounces: 1, length: 9, width: 6, height: 0.5, nonstandard: false },
  box: { ounces: 2, length: 7, width: 5, height: 2, nonstandard: false },
  tube: { ounces: 5, length: 20, width: 3, height: 3, nonstandard: true },
};

/** For a product that was never weighed. */
const TYPICAL_OUNCES: Record<PackageType, number> = { mailer: 1, box: 2, tube: 3 };

export interface Packed {
  packageType: PackageType;
  /** In ounces, packaging included. */
  weight: number;
}

/** In ounces. */
export function weigh(lines: Line[], packaging: number): number {
  const ounces = lines.reduce(
    (sum, { product, quantity }) =>
      sum + quantity * (product.weight ?? TYPICAL_OUNCES[product.packageType]),
    packaging,
  );
  return Math.round(ounces * 100) / 100;
}

/** Everything goes in one package: the largest that any line needs. */
export function pack(lines: Line[]): Packed {
  const needed = new Set(lines.map(({ product }) => product.packageType));
  const packageType = PACKAGE_TYPES.findLast((type) => needed.has(type)) ?? PACKAGE_TYPES[0];
  return { packageType, weight: weigh(lines, PACKAGES[packageType].ounces) };
}
