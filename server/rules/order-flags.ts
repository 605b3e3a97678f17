import type { OrderFlag } from '../contract/orders.ts';

/** What each flag tells the owner, on screen and by mail. */
export const FLAG_WORDING: Record<OrderFlag, { label: string; detail: string }> = {
  oversold: {
    label: 'Oversold',
    detail:
      'There may not be enough stock for this order. Check the shelf, and refund what you cannot send.',
  },
  address_changed: {
    label: 'Address changed',
    detail:
      'The buyer paid with another ZIP code or country than postage and tax were worked out for, so they may not cover it.',
  },
  amount_differs: {
    label: 'Amount differs',
    detail:
      'Square took a different amount than checkout showed. Look at the payment in Square before you ship.',
  },
  refund_failed: {
    label: 'Refund failed',
    detail:
      "A refund did not go through, so the buyer does not have that money. Try again here, or in Square's dashboard.",
  },
};
