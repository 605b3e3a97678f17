import type { Parcel, Rate } from '../../../adapters/shipping/carrier.ts';
import type { Address } from '../../../contract/address.ts';
import { PACKAGE_TYPES, type PackageType } from '../../../contract/limits.ts';
import type { RateTable, Settings } from '../../../contract/settings.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { netPrice, sum } from '../../../rules/pricing.ts';
import type { Line } from '../../catalog/index.ts';
import { askCarrier } from './ask-carrier.ts';

/** Each empty package. */
export const PACKAGES: Record<PackageType, Parcel> = {
  mailer: { ounces: 1, length: 9, width: 6, height: 0.5, nonstandard: false },
  box: { ounces: 2, length: 7, width: 5, height: 2, nonstandard: false },
  tube: { ounces: 5, length: 20, width: 3, height: 3, nonstandard: true },
};

/** For a product that was never weighed. */
const TYPICAL_OUNCES: Record<PackageType, number> = { mailer: 1, box: 2, tube: 3 };

interface Packed {
  packageType: PackageType;
  /** In ounces, packaging included. */
  weight: number;
}

/** In ounces. */
function weigh(lines: Line[], packaging: number): number {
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

const ENVELOPE_OUNCES = 0.2;

/** Null unless every line is a flat item of the rate's category, and together they are light enough. */
function asLetter(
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
function rateFromTable(table: RateTable, packageType: PackageType, lines: Line[]): Rate {
  const allAsFurther = lines.reduce(
    (sum, { product, quantity }) => sum + quantity * table[product.packageType].further,
    0,
  );
  const { first, further } = table[packageType];
  return { cost: first + allAsFurther - further, serviceName: 'Standard shipping' };
}

export type Postage = Rate & Packed & { byLetter: boolean; needsAddress: boolean };

// Short enough together to leave a checkout time for Square.
const ADDRESS_TIMEOUT_MS = 2500;
const PRICE_TIMEOUT_MS = 4000;

/** The ZIP to price with. An address is taken on trust when it cannot be checked. */
async function confirmZip(deps: Deps, address: Address): Promise<string> {
  const { carrier, config } = deps;
  const verdict =
    carrier && config.usps?.checkAddresses
      ? await askCarrier(deps, 'USPS address check', address, () =>
          carrier.checkAddress(address, deadline(ADDRESS_TIMEOUT_MS)),
        )
      : null;
  if (verdict?.deliverable === false) {
    throw new ShopError(
      'INVALID_ADDRESS',
      'Invalid address. Please check the details and try again.',
    );
  }
  return verdict?.zip ?? address.zip.slice(0, 5);
}

async function rateFromCarrier(deps: Deps, packed: Packed, zip: string): Promise<Rate | null> {
  const { carrier, config } = deps;
  if (!carrier) return null;
  const parcel = { ...PACKAGES[packed.packageType], ounces: packed.weight };
  return askCarrier(deps, 'USPS prices', [config.usps?.fromZip, zip, parcel], () =>
    carrier.price(parcel, zip, deadline(PRICE_TIMEOUT_MS)),
  );
}

/** The first that applies: free shipping, the letter rate, the carrier's price, the rate table. */
export async function pricePostage(
  deps: Deps,
  { freeShippingFrom, letterRate, rateTable }: Settings,
  lines: Line[],
  address: Address | undefined,
): Promise<Postage> {
  const zip = address && (await confirmZip(deps, address));
  const parcel = { ...pack(lines), byLetter: false, needsAddress: false };
  if (freeShippingFrom !== null && sum(lines.map(netPrice)) >= freeShippingFrom) {
    return { ...parcel, cost: 0, serviceName: 'Free shipping' };
  }
  const letter = letterRate && asLetter(letterRate, lines);
  if (letter) return { ...parcel, ...letter, byLetter: true };

  const live = zip ? await rateFromCarrier(deps, parcel, zip) : null;
  const rate = live ?? rateFromTable(rateTable, parcel.packageType, lines);
  return { ...parcel, ...rate, needsAddress: !zip && deps.carrier !== null };
}

/** The least that an address can make it: the empty package, sent across the street. */
export async function leastPostage(deps: Deps, { packageType, cost }: Postage): Promise<number> {
  const empty = { packageType, weight: PACKAGES[packageType].ounces };
  const fromZip = deps.config.usps?.fromZip;
  const nearby = fromZip ? await rateFromCarrier(deps, empty, fromZip) : null;
  return Math.min(cost, nearby?.cost ?? cost);
}
