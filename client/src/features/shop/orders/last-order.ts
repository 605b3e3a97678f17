import { storage } from '../../../lib/storage.ts';

// The success page moves on after five seconds, and takes the link to the order with it.
const KEY = 'lastOrder';

export function rememberOrder(token: string): void {
  storage.set(KEY, token);
}

/** The token of the last order that this browser saw paid. */
export function lastOrder(): string | null {
  return storage.get(KEY);
}
