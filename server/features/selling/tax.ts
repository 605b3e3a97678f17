import type { Queryable } from '../../../db/connection.ts';
import type { OrderRow } from '../../../db/schema/orders.ts';
import type { Address } from '../../contract/address.ts';
import { loadSettings } from '../settings/index.ts';

/**
 * In percent, or null while the owner names no state. An unknown state pays nothing, since a guess
 * could overcharge the buyer; `leftTaxedState` catches it once they have paid.
 */
export async function readTaxRate(db: Queryable, state?: string): Promise<number | null> {
  const { taxRates } = await loadSettings(db);
  if (taxRates.length === 0) return null;
  return taxRates.find((rate) => rate.state === state)?.percent ?? 0;
}

/** Whether the buyer, on the pay page, chose a state with another rate than the one they paid. */
export async function leftTaxedState(
  db: Queryable,
  { taxRate, quotedAddress }: OrderRow,
  shipTo: Address | null,
): Promise<boolean> {
  const state = shipTo?.state.toUpperCase();
  if (taxRate === null || !state || state === quotedAddress?.state) return false;
  return ((await readTaxRate(db, state)) ?? 0) !== taxRate;
}
