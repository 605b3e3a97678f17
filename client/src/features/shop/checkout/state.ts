// What the browser knows about its buyer, shared by every screen and every tab.

import type { Address } from '../../../../../server/contract/address.ts';
import { storage, storedValue } from '../../../lib/storage.ts';

export type TypedAddress = Required<Address>;

export const BLANK_ADDRESS: TypedAddress = {
  street: '',
  street2: '',
  city: '',
  state: '',
  zip: '',
  country: 'US',
};
/** An address is kept for a visit, and not for whoever uses the device next. */
const VISIT_MS = 2 * 60 * 60_000;
export const ADDRESS_KEY = 'shippingAddress';

type Kept = { address: TypedAddress; typedAt: number } | null;

const kept = storedValue(ADDRESS_KEY, (value): Kept => {
  const { address, typedAt = 0 } = (value ?? {}) as Partial<NonNullable<Kept>>;
  if (Date.now() - typedAt < VISIT_MS)
    return { address: { ...BLANK_ADDRESS, ...address }, typedAt };
  storage.remove(ADDRESS_KEY);
  return null;
});

/** As last typed, whether or not it is complete. */
export function useTypedAddress(): TypedAddress | undefined {
  return kept.use()?.address;
}

export function keepAddress(address: Address): void {
  kept.set({ address: { ...BLANK_ADDRESS, ...address }, typedAt: Date.now() });
}

export function isSameAddress(a: Address, b: Address): boolean {
  const parts = ['street', 'street2', 'city', 'state', 'zip'] as const;
  return parts.every((part) => (a[part] ?? '').trim() === (b[part] ?? '').trim());
}

const MAX_ORDERS = 30;

/** The tokens of the orders that were placed or opened here, newest first. */
export const knownOrders = storedValue('orders', (value): string[] =>
  // Before there was a list, only the last order was kept.
  [value ?? storage.get('lastOrder')].flat().filter((token) => typeof token === 'string'),
);

export function rememberOrder(token: string): void {
  const known = knownOrders.get();
  if (!known.includes(token)) knownOrders.set([token, ...known].slice(0, MAX_ORDERS));
}

export function forgetOrder(token: string): void {
  knownOrders.set(knownOrders.get().filter((other) => other !== token));
}

/** The token of the order that was last checked out here, until the buyer moves on from it. */
export const currentOrder = storedValue('currentOrder', (value) =>
  typeof value === 'string' ? value : null,
);

export function followOrder(token: string): void {
  rememberOrder(token);
  currentOrder.set(token);
}
