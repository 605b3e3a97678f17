import type { Rate } from '../../../adapters/shipping/carrier.ts';
import type { Address } from '../../../contract/address.ts';
import { deadline } from '../../../platform/deadline.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { priceCart } from '../../../rules/money.ts';
import type { Line } from '../../catalog/index.ts';
import { loadSettings } from '../../settings/index.ts';
import { askCarrier } from './ask-carrier.ts';
import { pack, PACKAGES, type Packed } from './parcel.ts';
import { asLetter, rateFromTable } from './rates.ts';

export type Quote = Rate & Packed & { byLetter: boolean };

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
export async function quoteShipping(
  deps: Deps,
  lines: Line[],
  address: Address | undefined,
): Promise<Quote> {
  const { freeShippingFrom, letterRate, rateTable } = await loadSettings(deps.db);
  const zip = address && (await confirmZip(deps, address));
  const parcel = { ...pack(lines), byLetter: false };
  if (freeShippingFrom !== null && priceCart(lines).subtotal >= freeShippingFrom) {
    return { ...parcel, cost: 0, serviceName: 'Free shipping' };
  }
  const letter = letterRate && asLetter(letterRate, lines);
  if (letter) return { ...parcel, ...letter, byLetter: true };

  const live = zip ? await rateFromCarrier(deps, parcel, zip) : null;
  return { ...parcel, ...(live ?? rateFromTable(rateTable, parcel.packageType, lines)) };
}
