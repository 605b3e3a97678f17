import { and, eq, sql } from 'drizzle-orm';
import { inTransaction, type Queryable } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import type { LinkRequest, PaymentLink } from '../../../adapters/payments/payments.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import { transact } from '../../../platform/changes.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { watchService } from '../../../platform/outages.ts';
import { queueCatalogSync } from '../../catalog/index.ts';
import { adoptCharges } from '../payment/charges.ts';
import { cancelClosedOrder } from '../payment/sync-order.ts';
import { readLines, readOrder } from '../queries.ts';

export interface Checkout {
  orderToken: string;
  url: string;
  longUrl: string;
}

/** Made only from what is frozen in the order, so that a retry sends the very same request. */
async function toLinkRequest({ db, config }: Deps, order: OrderRow): Promise<LinkRequest> {
  const lines = await readLines(db, order.id);
  return {
    orderId: order.id,
    orderNumber: order.number,
    orderToken: order.token,
    lines: lines.map(({ name, variantName, variationId, unitPrice, quantity }) => ({
      name: variantName ? `${name} (${variantName})` : name,
      variationId,
      unitPrice,
      quantity,
    })),
    shipping: { name: order.shippingService, cost: order.shipping },
    taxRate: order.taxRate,
    address: order.quotedAddress,
    redirectUrl: `${config.publicUrl}/paysuccess?order=${order.token}`,
  };
}

/** Gives the stock back. The usual cause is a change in Square that no sync has brought yet. */
async function abandon(deps: Deps, order: OrderRow, note: string): Promise<void> {
  await transact(deps, async (tx) => {
    await cancelClosedOrder(tx, order, note);
    await queueCatalogSync(tx);
  });
}

async function createLink(deps: Deps, order: OrderRow, signal: AbortSignal): Promise<PaymentLink> {
  const request = await toLinkRequest(deps, order);
  try {
    return await watchService(deps, 'Square checkout', () =>
      deps.payments.createLink(request, signal),
    );
  } catch (error) {
    // The link may exist. A buyer who can be recognised gets that same one when they try again.
    const mayRetry =
      order.cartId && error instanceof ProviderError && error.failure === 'unavailable';
    if (!mayRetry) await abandon(deps, order, 'No payment link could be made');
    throw error;
  }
}

type Link = Pick<OrderRow, 'linkUrl' | 'linkLongUrl'> &
  Partial<Pick<OrderRow, 'linkId' | 'providerOrderId'>>;

/** Starts the buyer's time to pay. False when the order was cancelled meanwhile. */
async function saveLink(deps: Deps, db: Queryable, order: OrderRow, link: Link): Promise<boolean> {
  const expiresAt = sql`now() + make_interval(secs => ${deps.config.holdMinutes * 60})`;
  const saved = await db
    .update(orders)
    .set({ ...link, expiresAt, checkAt: sql`least(${expiresAt}, now() + interval '2 seconds')` })
    .where(and(eq(orders.id, order.id), eq(orders.status, 'pending')))
    .returning({ id: orders.id });
  return saved.length > 0;
}

function saveProviderLink(deps: Deps, order: OrderRow, link: PaymentLink): Promise<boolean> {
  const { linkId, providerOrderId, url: linkUrl, longUrl: linkLongUrl } = link;
  return inTransaction(deps.db, async (tx) => {
    const isSaved = await saveLink(deps, tx, order, {
      linkId,
      providerOrderId,
      linkUrl,
      linkLongUrl,
    });
    if (isSaved) await adoptCharges(tx, order, link);
    return isSaved;
  });
}

function checkoutEnded(): ShopError {
  return new ShopError('CONFLICT', 'This checkout has ended. Please try again.');
}

/** Square takes no payment of zero, so the link is to a page of the shop's own. */
async function attachClaimLink(deps: Deps, order: OrderRow): Promise<Checkout> {
  const url = `${deps.config.publicUrl}/orders/${order.token}/claim`;
  if (!(await saveLink(deps, deps.db, order, { linkUrl: url, linkLongUrl: url })))
    throw checkoutEnded();
  return { orderToken: order.token, url, longUrl: url };
}

/** Nobody has been given this link, so failing to delete it costs nothing. */
async function discard(deps: Deps, link: PaymentLink, signal: AbortSignal): Promise<void> {
  await deps.payments.deleteLink(link, signal).catch((err: unknown) => {
    deps.log.warn({ err }, 'Could not delete an unused payment link');
  });
}

export async function attachLink(
  deps: Deps,
  order: OrderRow,
  signal: AbortSignal,
): Promise<Checkout> {
  const { token: orderToken, linkUrl, linkLongUrl } = order;
  if (linkUrl && linkLongUrl) return { orderToken, url: linkUrl, longUrl: linkLongUrl };
  if (order.total === 0) return attachClaimLink(deps, order);

  const link = await createLink(deps, order, signal);
  if (link.totals.subtotal !== order.subtotal) {
    deps.log.warn({ order: order.number, ...link.totals }, 'Square priced an order differently');
    await abandon(deps, order, 'Square priced the order differently');
    await discard(deps, link, signal);
    throw new ShopError(
      'PRICE_CHANGED',
      'A price has just changed. Please check it and try again.',
    );
  }
  if (await saveProviderLink(deps, order, link)) {
    return { orderToken, url: link.url, longUrl: link.longUrl };
  }

  // A repeat of this request may have given the buyer the same link, which must then stay.
  if (!(await readOrder(deps.db, order.id)).linkId) await discard(deps, link, signal);
  throw checkoutEnded();
}
