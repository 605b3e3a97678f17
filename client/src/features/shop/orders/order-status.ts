import type { OrderStatus } from '../../../../../server/contract/orders.ts';

export const STATUS_WORDING: Record<OrderStatus, { title: string; detail: string }> = {
  pending: { title: 'Not paid yet', detail: 'A goblin is sitting on your loot until you pay.' },
  paid: { title: 'Paid', detail: 'Your loot is being packed. Keep this link to check on it.' },
  shipped: { title: 'Shipped', detail: 'It has escaped the dungeon and is on its way to you.' },
  refunded: { title: 'Refunded', detail: 'Your gold is going back the way it came.' },
  cancelled: {
    title: 'Cancelled',
    detail: 'This order was not paid, so its loot went back on the shelf.',
  },
};
