import type { Carrier, Parcel } from '../../adapters/shipping/carrier.ts';
import type { Address } from '../../contract/address.ts';
import type { UspsConfig } from '../../platform/config.ts';
import { deadline } from '../../platform/deadline.ts';
import { type Check, diagnose, note, ok, TIMEOUT_MS } from './findings.ts';

const SMALL_PARCEL: Parcel = { ounces: 4, length: 9, width: 6, height: 1, nonstandard: false };
const USPS_HEADQUARTERS: Address = {
  street: "475 L'Enfant Plaza SW",
  city: 'Washington',
  state: 'DC',
  zip: '20260',
  country: 'US',
};

export async function* checkUsps(usps: { config: UspsConfig; carrier: Carrier } | null): Check {
  if (!usps) {
    yield note("It is not set up, so shipping is priced from the owner's rate table.");
    return;
  }
  const { config, carrier } = usps;
  try {
    await carrier.price(SMALL_PARCEL, USPS_HEADQUARTERS.zip, deadline(TIMEOUT_MS));
    yield ok(`It priced a parcel from ${config.fromZip}.`);
    if (!config.checkAddresses) return;
    await carrier.checkAddress(USPS_HEADQUARTERS, deadline(TIMEOUT_MS));
    yield ok('It checks addresses.');
  } catch (error) {
    yield diagnose(
      error,
      [
        [/token: 40[013]/, 'USPS refuses USPS_CLIENT_ID and USPS_CLIENT_SECRET. Copy them again.'],
        [/prices: 40[13]/, 'Ask USPS to give your app its Domestic Prices API.'],
        [/prices: 400/, 'USPS cannot price a parcel from SHIP_FROM_ZIP. Correct it.'],
        [/addresses: 40[13]/, "Get USPS's Addresses licence, or unset USPS_CHECK_ADDRESSES."],
        [/: 429/, "This hour's quota is used up. Wait, or ask USPS for a larger one."],
      ],
      `USPS does not answer properly. Check that this machine can reach ${config.baseUrl}.`,
    );
  }
}
