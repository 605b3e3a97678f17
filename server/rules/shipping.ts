import type { Address } from '../contract/address.ts';

/** As on an envelope. Square's page lets a buyer leave parts out, or go abroad. */
export function addressLines(name: string | null, address: Address): string[] {
  const { street, street2, city, state, zip, country } = address;
  const place = [city, `${state} ${zip}`.trim()].filter(Boolean).join(', ');
  const lines = [name, street, street2, place, country === 'US' ? null : country];
  return lines.filter((line): line is string => Boolean(line));
}

const TRACKING_PAGES = {
  USPS: 'https://tools.usps.com/go/TrackConfirmAction?tLabels=',
  UPS: 'https://www.ups.com/track?tracknum=',
};

/** Pirate Ship sells the labels of both. A letter has no number. */
export function carrierOf(trackingNumber: string | null): keyof typeof TRACKING_PAGES {
  return trackingNumber?.startsWith('1Z') ? 'UPS' : 'USPS';
}

export function trackingUrl(trackingNumber: string): string {
  return TRACKING_PAGES[carrierOf(trackingNumber)] + encodeURIComponent(trackingNumber);
}

/** Labels print it in groups of four. */
export function cleanTrackingNumber(typed: string): string {
  return typed.replace(/[\s-]/g, '').toUpperCase();
}
