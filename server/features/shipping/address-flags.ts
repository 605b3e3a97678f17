// The flags that follow an order's address and email.

import type { Transaction } from '../../../db/connection.ts';
import type { OrderRow } from '../../../db/schema/orders.ts';
import type { Address } from '../../contract/address.ts';
import type { OrderFlag } from '../../contract/orders.ts';
import type { Deps } from '../../platform/deps.ts';
import { isAbroad } from '../../rules/countries.ts';
import { isSameZone } from '../../rules/zones.ts';
import { findCheckout, raiseFlag, setFlag } from '../orders/index.ts';
import { isRepeatBuyer, leftQuotedArea, leftTaxedState, suggestState } from '../selling/index.ts';
import { loadSettings } from '../settings/index.ts';
import { readPaidPlace } from './zone-moves.ts';

function raiseOrClear(
  tx: Transaction,
  order: OrderRow,
  flag: OrderFlag,
  isTrue: boolean,
): Promise<OrderRow> {
  return isTrue ? raiseFlag(tx, order, flag) : setFlag(tx, order, flag, false);
}

/** For an order whose email or address has changed. */
export async function reviewRepeatBuyer(tx: Transaction, order: OrderRow): Promise<OrderRow> {
  if (order.dismissedFlags.includes('repeat_buyer')) return order;
  return raiseOrClear(tx, order, 'repeat_buyer', await isRepeatBuyer(tx, order));
}

/**
 * Compares a new address with the one that postage and tax were quoted for. Her rate table charges the same for
 * every ZIP, so with it another ZIP raises no flag, though it keeps a flag that is already up.
 */
export async function reviewFlags(
  tx: Transaction,
  { carrier }: Deps,
  order: OrderRow,
  shipTo: Address,
): Promise<void> {
  const quoted = (await findCheckout(tx, order.id))?.quotedAddress ?? null;
  const mindsArea =
    (carrier !== null && !order.byLetter) || order.flags.includes('address_changed');
  const { zones } = await loadSettings(tx);
  const affectsPrice =
    !isSameZone(zones, await readPaidPlace(tx, order), shipTo) ||
    (mindsArea && !isAbroad(shipTo) && leftQuotedArea(quoted ?? order.taxedIn, shipTo)) ||
    (await leftTaxedState(tx, order, quoted, shipTo));
  const priceReviewed = await raiseOrClear(tx, order, 'address_changed', affectsPrice);
  const isOddZip = !affectsPrice && suggestState(shipTo) !== undefined;
  await reviewRepeatBuyer(tx, await raiseOrClear(tx, priceReviewed, 'state_differs', isOddZip));
}
