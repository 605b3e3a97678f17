import * as z from 'zod';
import { body, requiredText, text } from './fields.ts';
import type { PricedLine, Totals } from '../rules/money.ts';

export const ORDER_STATUSES = ['pending', 'paid', 'shipped', 'refunded', 'cancelled'] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];
/** Only `production` orders moved real money. */
export type OrderMode = 'demo' | 'sandbox' | 'production';
export type OrderOrigin = 'cart' | 'purchase';
export const ORDER_FLAGS = [
  'oversold',
  'address_changed',
  'amount_differs',
  'refund_failed',
] as const;
export type OrderFlag = (typeof ORDER_FLAGS)[number];
/** `requested` is recorded here, but the provider is not yet known to have it. */
export type RefundStatus = 'requested' | 'pending' | 'completed' | 'failed';

export interface OrderItem extends PricedLine {
  /** The variant's id. */
  product: string;
  name: string;
  /** Empty when the product had only one variant. */
  variantName: string;
  imageUrl: string | null;
}

export interface OrderReply extends Totals {
  number: number;
  status: OrderStatus;
  mode: OrderMode;
  origin: OrderOrigin;
  items: OrderItem[];
  shippingService: string;
  createdAt: string;
  shippedAt: string | null;
  trackingNumber: string | null;
  /** Those that the provider has accepted, in cents. */
  refunds: { amount: number; pending: boolean; createdAt: string }[];
  /** These two are null unless the order is pending. */
  paymentLink: string | null;
  expiresAt: string | null;
}

export const orderParams = z.object({ token: text('token', 100) });

export const demoPayRequest = body({
  name: requiredText('Name', 255).default('Demo Adventurer'),
  email: text('Email', 254).pipe(z.email('That is not an email address')).optional(),
});
