import * as z from 'zod';
import { sum } from '../../../rules/pricing.ts';
import type { CompletedOrder } from '../catalog-source.ts';
import type { OnSkip } from '../payments.ts';
import type { SquareApi } from './client.ts';
import { isFreeOfFees } from './fees.ts';
import { cents, id, list, signedCents, text, timestamp } from './fields.ts';
import { searchOrders } from './orders.ts';

const centsOrZero = cents.nullish().transform((amount) => amount ?? 0);

const line = z.object({
  catalogObjectId: id.nullish(),
  itemType: text,
  quantity: z.coerce.number(),
  totalMoney: centsOrZero,
  totalTaxMoney: centsOrZero,
});
type Line = z.infer<typeof line>;

/** A gift card is a sale when it is spent, as in Square's own reports, and would otherwise count twice. */
const isGiftCard = ({ itemType }: Line): boolean => itemType === 'GIFT_CARD';

function giftCardsIn(lines: Line[]): number {
  return sum(lines.filter(isGiftCard).map((card) => card.totalMoney - card.totalTaxMoney));
}

function toGoods(lines: Line[], sign: 1 | -1): CompletedOrder['lines'] {
  return lines
    .filter((one) => !isGiftCard(one))
    .map(({ catalogObjectId, quantity, totalMoney, totalTaxMoney }) => ({
      variationId: catalogObjectId ?? null,
      quantity: sign * Math.ceil(quantity),
      amount: sign * (totalMoney - totalTaxMoney),
    }));
}

const tender = z
  .object({
    id,
    paymentId: id.nullish(),
    type: text,
    processingFeeMoney: signedCents.nullish().catch(null),
  })
  .transform(({ id, paymentId, type, processingFeeMoney }) => ({
    id: paymentId ?? id,
    fee: processingFeeMoney ?? (isFreeOfFees(type) ? 0 : null),
  }));

const completed = z.object({
  id,
  createdAt: timestamp.nullish(),
  closedAt: timestamp,
  totalMoney: centsOrZero,
  totalTaxMoney: centsOrZero,
  returnAmounts: z.object({ totalMoney: centsOrZero, taxMoney: centsOrZero }).nullish(),
  returns: list(z.object({ sourceOrderId: id.nullish(), returnLineItems: list(line) })),
  lineItems: list(line),
  tenders: list(tender),
});

function toCompletedOrder(order: z.infer<typeof completed>): CompletedOrder {
  const sold = toGoods(order.lineItems, 1);
  const units = new Map<string, number>();
  for (const { variationId, quantity } of sold) {
    if (variationId) units.set(variationId, (units.get(variationId) ?? 0) + quantity);
  }
  const back = order.returnAmounts ?? { totalMoney: 0, taxMoney: 0 };
  const returnedLines = order.returns.flatMap(({ returnLineItems }) => returnLineItems);
  const givenBack = back.totalMoney - giftCardsIn(returnedLines);
  return {
    id: order.id,
    returnsOf: order.returns.flatMap(({ sourceOrderId }) => sourceOrderId ?? []),
    // Square may backdate only one of the two for a sale that was made offline.
    soldAt: order.createdAt && order.createdAt < order.closedAt ? order.createdAt : order.closedAt,
    total: order.totalMoney - giftCardsIn(order.lineItems) - givenBack,
    tax: order.totalTaxMoney - back.taxMoney,
    returned: givenBack - back.taxMoney,
    units: Object.fromEntries(units),
    lines: [...sold, ...toGoods(returnedLines, -1)],
    payments: order.tenders,
  };
}

export async function listCompletedOrders(
  api: SquareApi,
  since: Date,
  onSkip: OnSkip,
): Promise<CompletedOrder[]> {
  const orders = await searchOrders(api, {
    states: ['COMPLETED'],
    time: 'closedAt',
    since,
    row: completed,
    onSkip,
  });
  return orders.map(toCompletedOrder);
}
