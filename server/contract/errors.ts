import * as z from 'zod';
import { cents } from './fields.ts';

export const ERROR_STATUS = {
  BAD_INPUT: 400,
  INVALID_ADDRESS: 400,
  UNKNOWN_CODE: 400,
  NOT_SIGNED_IN: 401,
  BAD_CREDENTIALS: 401,
  BAD_CART_TOKEN: 401,
  BAD_API_KEY: 401,
  BAD_SIGNATURE: 403,
  BAD_ORIGIN: 403,
  SECRET_NOT_ANSWERED: 403,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  BAD_RANGE: 416,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  PAYMENTS_UNAVAILABLE: 502,
  UNAVAILABLE: 503,
  LINK_PENDING: 503,
  DISK_FULL: 507,

  // Buying
  OUT_OF_STOCK: 409,
  NOT_RELEASED: 409,
  OVER_LIMIT: 409,
  PRE_ORDER_ONLY: 409,
  BELOW_MINIMUM: 409,
  PAUSED: 409,
  CODE_REFUSED: 409,
  PRICE_CHANGED: 409,
  SHIPPING_CHANGED: 409,
  CART_CHANGED: 409,
  CHECKOUT_UNDER_WAY: 409,
  CHECKOUT_ENDED: 409,
  PAYMENT_UNDER_WAY: 409,
  NOT_FREE: 409,
  NEEDS_OWN_ORDER: 409,
  PACKING_BEGUN: 409,
  US_ONLY: 409,
  TOO_HEAVY: 409,
  NO_POSTAGE: 409,
  OTHER_ZONE: 409,

  // Orders and refunds
  NOT_PAID: 409,
  ALREADY_PAID: 409,
  OTHER_MODE: 409,
  ID_TAKEN: 409,
  NO_EMAIL: 409,
  ALREADY_REFUNDED: 409,
  REFUNDS_CHANGED: 409,
  REFUNDS_BLOCKED: 409,
  NOT_CHARGED_BACK: 409,
  WHICH_UNITS: 409,
  REFUND_UNEXPLAINED: 409,
  ALREADY_EXPLAINED: 409,

  // Shipping
  PARCEL_CHANGED: 409,
  ALREADY_SHIPPED: 409,
  NOTHING_TO_SHIP: 409,
  ON_HOLD: 409,
  MAY_HAVE_LEFT: 409,
  HELD_BY_FLAG: 409,
  AWAITS_RUN: 409,
  MORE_THAN_IS_HERE: 409,
  TRACKING_IN_USE: 409,
  NOT_SHIPPED: 409,
  ALREADY_REPLACED: 409,
  CANNOT_COMBINE: 409,
  SHIPPO_NOT_CONNECTED: 409,
  NO_RETURN_ADDRESS: 409,
  OFFER_ENDED: 409,
  ALREADY_LABELLED: 409,
  LABEL_UNDER_WAY: 409,
  NO_LABEL: 409,

  // Products, runs and events
  PRODUCT_CHANGED: 409,
  EDITED_MEANWHILE: 409,
  IN_USE: 409,
  IN_A_RUN: 409,
  HAS_STOCK: 409,
  HAS_PAYMENT_LINK: 409,
  RUN_ENDED: 409,
  NOT_ARRIVED: 409,
  DATE_CHANGED: 409,
  AT_ANOTHER_EVENT: 409,
  EVENT_ENDED: 409,
  EVENT_NOT_ENDED: 409,
  EVENT_UNSETTLED: 409,
  COUNT_CHANGED: 409,
  NOT_COUNTED: 409,
  NOT_TWINS: 409,
  CANNOT_LINK: 409,

  // Commissions and people
  NO_SLOT: 409,
  TERMS_CHANGED: 409,
  WRONG_STAGE: 409,
  NOTHING_DUE: 409,
  BELOW_PAID: 409,
  KEPT_PRIVATE: 409,
  STILL_NEEDED: 409,

  // Connections and mail
  SQUARE_IS_ANSWERING: 409,
  SQUARE_NOT_CONNECTED: 409,
  SET_BY_SERVER: 409,
  NO_MAIL_SERVER: 409,
  NO_POSTAL_ADDRESS: 409,
  MAIL_NOT_OFFERED: 409,
  ALREADY_SENT: 409,
  TEST_NOT_SENT: 409,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export const errorReply = z
  .object({
    error: z.string().describe('A sentence for a person'),
    code: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]),
    fields: z.record(z.string(), z.string()).optional().describe('A message by dotted path'),
    shippingCost: cents.optional().describe('With SHIPPING_CHANGED: the right figure, in cents'),
    product: z.guid().optional().describe('The line of a cart or an order that is refused'),
    paymentLink: z.string().optional().describe('With PRE_ORDER_ONLY: where to pre-order it'),
    retryAfter: z
      .int()
      .optional()
      .describe('With RATE_LIMITED and LINK_PENDING: the seconds to wait'),
    orderToken: z.string().optional().describe('With LINK_PENDING: the order that holds the stock'),
  })
  .meta({ id: 'ErrorReply' });
export type ErrorReply = z.infer<typeof errorReply>;

export type ErrorDetails = Omit<ErrorReply, 'error' | 'code'>;
