// Each payment is an ordinary order. A commission stands in for a cart, so the database allows it one unpaid order.
import type { Transaction } from '../../../db/connection.ts';
import type { NextPayment, PayRequest } from '../../contract/commissions.ts';
import { MIN_PAYMENT } from '../../contract/limits.ts';
import type { Deps } from '../../platform/deps.ts';
import { digest } from '../../platform/digest.ts';
import { ShopError } from '../../platform/errors.ts';
import { NOT_LIVE } from '../../rules/commissions.ts';
import { formatCents } from '../../rules/money.ts';
import { priceOrder, taxIncludedIn } from '../../rules/pricing.ts';
import {
  awaitLink,
  cancelClosedCheckout,
  type Checkout,
  findPendingCheckout,
  leavesTimeToPay,
  type NewOrder,
  placeInState,
  placeOrder,
  readCheckout,
  releaseCheckout,
  SILENCE_MS,
  trySyncOrder,
} from '../orders/index.ts';
import { readTaxTerms, taxesPostageTo, taxRateFor, type TaxTerms } from '../selling/index.ts';
import { isCatchingUp } from '../settings/index.ts';
import { needsRealMoney, readFinals } from './finals.ts';
import {
  changeCommission,
  type CommissionKey,
  type CommissionRecord,
  findCommission,
} from './records.ts';
import { nextPaymentOf } from './standing.ts';

const MAX_ROUNDS = 5;
/** Shorter than the browser waits. */
const WAIT = { waitMs: 10_000, silenceMs: SILENCE_MS };

/** A piece that ships is taxed like goods, and any other like a download. */
export function isTaxed(terms: TaxTerms, { quote }: CommissionRecord): boolean {
  const { settings, ownTaxRate, includedRate, taxesDownloads } = terms;
  const hasTax = settings.taxRates.length > 0 || ownTaxRate + includedRate > 0;
  return hasTax && (taxesDownloads || Boolean(quote?.parcel));
}

function findDue(commission: CommissionRecord, request: PayRequest): NextPayment {
  const due = nextPaymentOf(commission);
  if (!due) throw new ShopError('NOTHING_DUE', 'Nothing is due on this commission now');
  if (request.amount !== undefined && request.amount !== due.amount) {
    const message = `What is due has just changed, and is now ${formatCents(due.amount)}`;
    throw new ShopError('PRICE_CHANGED', message);
  }
  return due;
}

function draftPayment(
  deps: Deps,
  terms: TaxTerms,
  commission: CommissionRecord,
  request: PayRequest,
): NewOrder {
  const { mode } = deps.payments;
  const { settings, ownTaxRate } = terms;
  const { purpose, amount, postage } = findDue(commission, request);
  const { id, number, title, quote, thread } = commission;
  const parcel = postage === null ? null : quote?.parcel;
  const state = isTaxed(terms, commission) ? request.state : undefined;
  const taxRate = state ? taxRateFor(settings, state) : 0;
  const line = {
    commissionId: id,
    name: `Commission ${number}: ${title}`,
    variantName: purpose,
    unitPrice: amount,
    quantity: 1,
    isExempt: !isTaxed(terms, commission),
    ...(parcel
      ? { kind: 'piece' as const, packageType: parcel.packageType, ounces: parcel.ounces }
      : { kind: 'service' as const }),
  };
  const { lines, shipping, isShippingTaxed, shippingTax, total } = priceOrder(
    [{ ...line, includedTax: taxIncludedIn(line, state ? terms.includedRate : 0) }],
    postage ?? 0,
    taxRate ?? ownTaxRate,
    taxesPostageTo(terms, state),
  );
  if (total > 0 && total < MIN_PAYMENT) {
    throw new ShopError('BELOW_MINIMUM', 'That is too little to charge. Ask for a new quote.');
  }
  const order = parcel
    ? { shippingService: 'Standard shipping', weight: parcel.ounces }
    : { buyerName: thread.name, taxedIn: state ? placeInState(state) : null };
  return {
    order: {
      mode,
      origin: 'purchase',
      shipping,
      isShippingTaxed,
      shippingTax,
      taxRate,
      ownTaxRate,
      ...order,
    },
    lines,
    checkout: { cartId: id, email: thread.email, fingerprint: digest([mode, lines, total, state]) },
  };
}

/** Asks Square whether its unpaid order, if it has one, has been paid meanwhile. */
async function syncUnpaid(deps: Deps, key: CommissionKey): Promise<void> {
  const unpaid = await findPendingCheckout(deps.db, (await findCommission(deps, key)).id);
  if (unpaid) await trySyncOrder(deps, unpaid);
}

/** The order for what is due, or null when an older one was in its way and it must be tried again. */
async function findOrPlace(
  deps: Deps,
  key: CommissionKey,
  request: PayRequest,
): Promise<Checkout | null> {
  const terms = await readTaxTerms(deps);
  await syncUnpaid(deps, key);
  const { order, isRight } = await changeCommission(deps, key, async (tx, commission) => {
    const draft = draftPayment(deps, terms, commission, request);
    if (needsRealMoney(await readFinals(tx, commission), deps.payments.mode)) {
      throw new ShopError('FORBIDDEN', NOT_LIVE);
    }
    const unpaid = await findPendingCheckout(tx, commission.id);
    if (!unpaid) return { order: await placeOrder(tx, draft), isRight: true };
    const isSame = unpaid.fingerprint === draft.checkout.fingerprint;
    return { order: unpaid, isRight: isSame && leavesTimeToPay(deps, unpaid) };
  });
  if (isRight) return order;
  await releaseCheckout(deps, order.cartId ?? '');
  return null;
}

/** Her own pause stops no payment, since the work was agreed before it. */
export async function payCommission(
  deps: Deps,
  key: CommissionKey,
  request: PayRequest,
): Promise<{ orderToken: string; paymentLink: string }> {
  if (await isCatchingUp(deps)) {
    throw new ShopError(
      'PAUSED',
      'The shop takes no payments for a moment. Please come back soon.',
    );
  }
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const order = await findOrPlace(deps, key, request);
    if (!order) continue;
    const { orderToken, url } = await awaitLink(deps, order, WAIT);
    return { orderToken, paymentLink: url };
  }
  throw new ShopError('CHECKOUT_UNDER_WAY', 'Another payment is under way. Please try again.');
}

/**
 * For a change after which the price that stood can no longer be paid. Its order is cancelled with the change,
 * and its link deleted afterwards, here or by the sweep. Money that still comes is kept, and its order flagged.
 */
export async function withdrawingPrice(
  deps: Deps,
  key: CommissionKey,
  change: (tx: Transaction, commission: CommissionRecord) => Promise<boolean>,
): Promise<void> {
  await syncUnpaid(deps, key);
  const withdrawn = await changeCommission(deps, key, async (tx, commission) => {
    const unpaid = await findPendingCheckout(tx, commission.id);
    if (!(await change(tx, commission)) || !unpaid) return null;
    await cancelClosedCheckout(tx, unpaid, 'quote_withdrawn');
    return readCheckout(tx, unpaid.id);
  });
  if (withdrawn) await trySyncOrder(deps, withdrawn);
}
