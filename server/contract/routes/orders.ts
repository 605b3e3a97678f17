import * as z from 'zod';
import * as admin from '../admin-orders.ts';
import { cartRequest } from '../cart.ts';
import * as checkout from '../checkout.ts';
import { demoPayRequest, orderParams, orderReply } from '../orders.ts';
import type { RouteTable } from './route.ts';

const ONE_ORDER = { params: admin.numberParams, reply: admin.adminOrder };

export const ORDER_ROUTES = {
  'POST /square/create-checkout': {
    isOriginal: true,
    rateLimit: 'checkout',
    body: checkout.purchaseRequest,
    reply: checkout.purchaseReply,
  },
  'POST /squareCheckout': {
    isOriginal: true,
    rateLimit: 'checkout',
    body: checkout.cartCheckoutRequest,
    reply: checkout.cartCheckoutReply,
  },
  'GET /checkout/pending': {
    noStore: true,
    query: cartRequest,
    reply: checkout.pendingCheckoutReply,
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
  'POST /webhooks/square': { reply: z.object({ received: z.boolean() }) },
  'GET /admin/orders': { query: admin.ordersQuery, reply: admin.orderList },
  'GET /admin/orders/:number': ONE_ORDER,
  'PUT /admin/orders/:number/shipment': {
    summary: 'Ship an order, or correct its tracking',
    ...ONE_ORDER,
    body: admin.shipRequest,
  },
  'POST /admin/orders/:number/refunds': { ...ONE_ORDER, body: admin.refundRequest },
  'DELETE /admin/orders/:number/flags/:flag': { params: admin.flagParams, reply: admin.adminOrder },
  'GET /admin/packing': { query: admin.packingQuery, reply: admin.packingList },
  'GET /admin/parcels': { reply: admin.parcelCounts },
  'GET /admin/parcels.csv': {
    summary: 'Download a label file for Pirate Ship',
    query: admin.pirateShipQuery,
    reply: 'text/csv',
  },
  'GET /admin/taxes.csv': { query: admin.taxQuery, reply: 'text/csv' },
} satisfies RouteTable;
