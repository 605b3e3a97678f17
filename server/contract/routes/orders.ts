import * as z from 'zod';
import * as admin from '../admin-orders.ts';
import { cartRequest } from '../cart.ts';
import * as checkout from '../checkout.ts';
import { body, cents, emptyReply, text } from '../fields.ts';
import {
  addressChange,
  claimRequest,
  demoPayRequest,
  lookupRequest,
  orderParams,
  orderReply,
} from '../orders.ts';
import type { RouteTable } from './route.ts';
import { LABELS_UPLOAD } from '../limits.ts';
import { salesNumbers } from '../numbers.ts';
import * as shipping from '../shipments.ts';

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
  'DELETE /checkout/pending': {
    summary: "Close a buyer's unpaid order, and let go of what it holds",
    rateLimit: 'checkout',
    body: cartRequest,
    reply: checkout.pendingCheckoutReply,
  },
  'POST /orders/lookup': {
    summary: 'Mail an address the links to its orders. The reply is the same if it has none',
    rateLimit: 'lookup',
    body: lookupRequest,
    reply: emptyReply,
  },
  'POST /orders/:token/claim': {
    summary: 'Finish an order whose total is zero',
    rateLimit: 'checkout',
    guard: 'session',
    params: orderParams,
    body: claimRequest,
    reply: orderReply,
  },
  'GET /orders/:token/link': {
    summary: "Read an order's pay link, without asking Square anything",
    noStore: true,
    params: orderParams,
    reply: checkout.linkReply,
  },
  'GET /orders/:token': {
    summary: 'Read an order, after checking an unpaid one with Square',
    noStore: true,
    params: orderParams,
    reply: orderReply,
  },
  'PUT /orders/:token/address': {
    summary: 'Correct the address, until packing has begun',
    params: orderParams,
    body: addressChange,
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
  'PATCH /admin/orders/:number': { ...ONE_ORDER, body: admin.orderChange },
  'POST /admin/orders/:number/shipments': {
    summary: 'Ship part of an order',
    ...ONE_ORDER,
    body: shipping.partShipment,
  },
  'DELETE /admin/orders/:number/shipments/:id': {
    summary: 'Undo a shipment, for every order in its parcel',
    params: shipping.shipmentParams,
    reply: admin.adminOrder,
  },
  'POST /admin/orders/:number/replacement': {
    summary: 'Make a free order for a lost parcel, and give that',
    ...ONE_ORDER,
    body: shipping.someUnits,
  },
  'POST /admin/orders/:number/mail': {
    summary: 'Send one of its `mails` again',
    ...ONE_ORDER,
    body: body({ key: text('key', 40) }),
  },
  'PUT /admin/orders/:number/parcel': {
    summary: "Put it in another order's parcel",
    ...ONE_ORDER,
    body: shipping.combineRequest,
  },
  'DELETE /admin/orders/:number/parcel': {
    summary: 'Ship the orders of its parcel apart again',
    ...ONE_ORDER,
  },
  'GET /admin/orders/:number/spare-postage': {
    summary: 'What its parcel paid beyond the postage of one order, and which order can refund it',
    params: admin.numberParams,
    reply: z.object({ number: z.int(), amount: cents }),
  },
  'POST /admin/orders/:number/refunds': { ...ONE_ORDER, body: admin.refundRequest },
  'POST /admin/orders/:number/restock': {
    summary: "Add refunded units to Square's count, though its history does not show their sale",
    ...ONE_ORDER,
  },
  'POST /admin/orders/:number/cancel': { summary: 'Cancel an unpaid order', ...ONE_ORDER },
  'DELETE /admin/orders/:number/flags/:flag': { params: admin.flagParams, reply: admin.adminOrder },
  'GET /admin/packing': { query: admin.packingQuery, reply: admin.packingList },
  'POST /admin/packing': {
    summary: 'Note that packing has begun, or undo that',
    body: shipping.packingChange,
    reply: emptyReply,
  },
  'POST /admin/shipments/preview': {
    summary: "Match a label service's export to the orders that wait",
    upload: LABELS_UPLOAD,
    reply: shipping.labelPreview,
  },
  'POST /admin/shipments': {
    summary: 'Ship what each order has left. Repeating it changes nothing',
    body: shipping.bulkShipment,
    reply: shipping.bulkShipmentReply,
  },
  'GET /admin/numbers': { query: admin.taxQuery, reply: salesNumbers },
  'GET /admin/orders.csv': { summary: 'Every order, with a row for each line', reply: 'text/csv' },
  'GET /admin/parcels': { reply: admin.parcelCounts },
  'GET /admin/parcels.csv': {
    summary: 'Download a label file for Pirate Ship. Packing has then begun for its orders',
    query: admin.pirateShipQuery,
    reply: 'text/csv',
  },
  'GET /admin/taxes.csv': { query: admin.taxQuery, reply: 'text/csv' },
} satisfies RouteTable;
