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
    summary: 'Check out one product',
    isOriginal: true,
    rateLimit: 'checkout',
    body: purchaseRequest,
    reply: purchaseReply,
  },
  'POST /squareCheckout': {
    summary: 'Check out a cart',
    isOriginal: true,
    rateLimit: 'checkout',
    body: cartCheckoutRequest,
    reply: cartCheckoutReply,
  },
  'GET /checkout/pending': {
    summary: "Read a buyer's unpaid checkout",
    noStore: true,
    query: cartRequest,
    reply: pendingCheckoutReply,
  },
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
  'POST /webhooks/square': {
    summary: 'Take a signed event from Square',
    reply: z.object({ received: z.boolean() }),
  },
  'GET /admin/orders': {
    summary: 'List orders, newest first',
    query: ordersQuery,
    reply: orderList,
  },
  'GET /admin/orders/:number': { summary: 'Read an order', ...ONE_ORDER },
  'PUT /admin/orders/:number/shipment': {
    summary: 'Ship an order, or correct its tracking',
    ...ONE_ORDER,
    body: shipRequest,
  },
  'POST /admin/orders/:number/refunds': { summary: 'Refund', ...ONE_ORDER, body: refundRequest },
  'DELETE /admin/orders/:number/flags/:flag': {
    summary: 'Dismiss a flag',
    params: flagParams,
    reply: adminOrder,
  },
  'GET /admin/packing': { summary: 'List orders to pack', query: packingQuery, reply: packingList },
  'GET /admin/parcels': { summary: 'Count the parcels that need a label', reply: parcelCounts },
  'GET /admin/parcels.csv': {
    summary: 'Download a label file for Pirate Ship',
    query: pirateShipQuery,
    reply: 'text/csv',
  },
  'GET /admin/taxes.csv': { summary: 'Download the tax file', query: taxQuery, reply: 'text/csv' },
} satisfies RouteTable;
