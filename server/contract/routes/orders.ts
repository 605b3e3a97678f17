import * as z from 'zod';
import {
  adminOrder,
  flagParams,
  numberParams,
  orderList,
  ordersQuery,
  packingList,
  packingQuery,
  parcelCounts,
  pirateShipQuery,
  refundRequest,
  shipRequest,
  taxQuery,
} from '../admin-orders.ts';
import { cartRequest } from '../cart.ts';
import {
  cartCheckoutReply,
  cartCheckoutRequest,
  pendingCheckoutReply,
  purchaseReply,
  purchaseRequest,
} from '../checkout.ts';
import { demoPayRequest, orderParams, orderReply } from '../orders.ts';
import type { RouteTable } from './route.ts';

const ONE_ORDER = { params: numberParams, reply: adminOrder };

export const ORDER_ROUTES = {
  'POST /square/create-checkout': {
    isOriginal: true,
    rateLimit: 'checkout',
    body: purchaseRequest,
    reply: purchaseReply,
  },
  'POST /squareCheckout': {
    isOriginal: true,
    rateLimit: 'checkout',
    body: cartCheckoutRequest,
    reply: cartCheckoutReply,
  },
  'GET /checkout/pending': { noStore: true, query: cartRequest, reply: pendingCheckoutReply },
  'GET /orders/:token': {
    summary: 'Read an order, after checking an unpaid one with Square',
    noStore: true,
    params: orderParams,
    reply: orderReply,
  },
  'POST /demo/orders/:token/pay': {
    summary: 'Pay with play money, in demo mode',
    isDemoOnly: true,
    rateLimit: 'checkout',
    guard: 'session',
    params: orderParams,
    body: demoPayRequest.prefault({}),
    reply: orderReply,
  },
  'POST /webhooks/square': { reply: z.object({ received: z.boolean() }) },
  'GET /admin/orders': { query: ordersQuery, reply: orderList },
  'GET /admin/orders/:number': ONE_ORDER,
  'PUT /admin/orders/:number/shipment': {
    summary: 'Ship an order, or correct its tracking',
    ...ONE_ORDER,
    body: shipRequest,
  },
  'POST /admin/orders/:number/refunds': { ...ONE_ORDER, body: refundRequest },
  'DELETE /admin/orders/:number/flags/:flag': { params: flagParams, reply: adminOrder },
  'GET /admin/packing': { query: packingQuery, reply: packingList },
  'GET /admin/parcels': { reply: parcelCounts },
  'GET /admin/parcels.csv': {
    summary: 'Download a label file for Pirate Ship',
    query: pirateShipQuery,
    reply: 'text/csv',
  },
  'GET /admin/taxes.csv': { query: taxQuery, reply: 'text/csv' },
} satisfies RouteTable;
