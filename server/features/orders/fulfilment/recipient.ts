// Changes to where an order goes, by its buyer or by the owner.

import type { Request } from 'express';
import type { Transaction } from '../../../../db/connection.ts';
import type { OrderRow } from '../../../../db/schema/orders.ts';
import type { Address } from '../../../contract/address.ts';
import type { OrderChange } from '../../../contract/admin-orders.ts';
import type { AddressChange } from '../../../contract/orders.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { rateLimited, trySpendPoint, visitorKey } from '../../../platform/rate-limit.ts';
import { groupBy } from '../../../rules/lists.ts';
import { addressLines } from '../../../rules/shipping.ts';
import { confirmZip, isOpenToBuyer, leftTaxedState, suggestState } from '../../selling/index.ts';
import { raiseFlag } from '../flags.ts';
import { mailBuyer } from '../mail.ts';
import { amendOrder } from '../moves.ts';
import { findOrderByToken, readLinkedOrder } from '../queries.ts';
import { changeParcel } from './parcels.ts';

const onOneLine = (name: string | null, address: Address | null): string =>
  (address ? addressLines(name, address) : ['no address']).join(', ');

async function affectsPrice(
  tx: Transaction,
  { carrier }: Deps,
  order: OrderRow,
  shipTo: Address,
): Promise<boolean> {
  const isOtherZip = order.shipTo?.zip.slice(0, 5) !== shipTo.zip.slice(0, 5);
  return (carrier !== null && !order.byLetter && isOtherZip) || leftTaxedState(tx, order, shipTo);
}

async function readdress(
  tx: Transaction,
  deps: Deps,
  parcel: OrderRow[],
  buyerName: string | null,
  shipTo: Address,
  by: string,
): Promise<void> {
  const moving = parcel.filter(
    (order) => onOneLine(order.buyerName, order.shipTo) !== onOneLine(buyerName, shipTo),
  );
  for (const order of moving) {
    const note = `${by} changed the address from ${onOneLine(order.buyerName, order.shipTo)}`;
    // A label that was bought has the old one.
    const moved = await amendOrder(tx, order, note, { buyerName, shipTo, isLabelled: false });
    if (await affectsPrice(tx, deps, order, shipTo)) await raiseFlag(tx, moved, 'address_changed');
    else if (suggestState(shipTo)) await raiseFlag(tx, moved, 'state_differs');
  }
  for (const own of groupBy(moving, ({ buyerEmail }) => buyerEmail?.toLowerCase() ?? '').values()) {
    // Anyone with an order's link can add to it, and must not learn its address that way.
    const where = own.some(({ addsTo }) => !addsTo)
      ? addressLines(buyerName, shipTo).join('\n')
      : `${shipTo.city}, ${shipTo.state}`;
    await mailBuyer(tx, own[0], {
      about: 'new address',
      subject: `A new address for order #${own[0].number}`,
      paragraphs: ['It now goes to:', where, 'If you did not ask for this, reply to this message.'],
    });
  }
}

export function editOrder(deps: Deps, number: number, change: OrderChange): Promise<void> {
  return changeParcel(deps, number, async (tx, known, others) => {
    if (!known.paidAt) throw new ShopError('CONFLICT', 'This order has not been paid');
    const {
      buyerEmail = known.buyerEmail,
      privateNote = known.privateNote,
      onHold = known.onHold,
    } = change;
    let order = known;
    if (buyerEmail !== order.buyerEmail) {
      order = await amendOrder(
        tx,
        order,
        `You changed the email from ${order.buyerEmail ?? 'none'}`,
        { buyerEmail },
      );
    }
    if (privateNote !== order.privateNote) {
      order = await amendOrder(tx, order, 'You changed your note', { privateNote });
    }
    if (onHold !== order.onHold) {
      for (const one of [order, ...others]) {
        await amendOrder(tx, one, onHold ? 'Put on hold' : 'Released from hold', { onHold });
      }
    }
    const { buyerName = order.buyerName, shipTo = order.shipTo } = change;
    if (shipTo && (change.buyerName ?? change.shipTo)) {
      await readdress(tx, deps, [order, ...others], buyerName, shipTo, 'You');
    }
  });
}

const GUESS_WINDOW_MS = 15 * 60_000;

/** An addition may be a stranger's, so it is the first order's email that counts. */
async function assertBuyer(
  deps: Deps,
  req: Request,
  order: OrderRow,
  email: string,
): Promise<void> {
  const mayTry =
    (await trySpendPoint(deps, 'addressGuess', order.id + visitorKey(req))) &&
    (await trySpendPoint(deps, 'addressGuesses', order.id));
  if (!mayTry) {
    throw rateLimited(
      'Too many tries. Try again later, or reply to your receipt.',
      GUESS_WINDOW_MS,
    );
  }
  const { buyerEmail, number } = (await readLinkedOrder(deps.db, order.addsTo)) ?? order;
  if (buyerEmail?.toLowerCase() === email.toLowerCase()) return;
  const message = `That is not the email of order #${number}`;
  throw new ShopError('FORBIDDEN', message, { fields: { email: message } });
}

export async function changeAddress(
  deps: Deps,
  req: Request,
  token: string,
  { email, ...shipTo }: AddressChange,
): Promise<void> {
  const known = await findOrderByToken(deps.db, token);
  if (!known.paidAt) throw new ShopError('CONFLICT', 'This order has not been paid');
  await assertBuyer(deps, req, known, email);
  await confirmZip(deps, shipTo);
  await changeParcel(deps, known.number, async (tx, order, others) => {
    if (![order, ...others].every(isOpenToBuyer)) {
      throw new ShopError(
        'CONFLICT',
        'Packing has begun, so the address cannot be changed here. Reply to your receipt.',
      );
    }
    await readdress(tx, deps, [order, ...others], order.buyerName, shipTo, 'The buyer');
  });
}
