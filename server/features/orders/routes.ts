import type { AdminOrder } from '../../contract/admin-orders.ts';
import type { BaseCall, Handlers } from '../../platform/api/handlers.ts';
import { sendCsv } from '../../platform/csv.ts';
import { dismissFlag } from './flags.ts';
import { shipOrder } from './fulfilment/ship.ts';
import * as toShip from './fulfilment/to-ship.ts';
import { listOrders } from './list.ts';
import { requestOrderLinks } from './lookup.ts';
import { cancelUnpaidOrder } from './payment/cancel.ts';
import { refreshOrder } from './payment/sync-order.ts';
import { receiveWebhook } from './payment/webhook.ts';
import { readAdminOrder } from './present-admin.ts';
import { presentOrder } from './present.ts';
import { findOrderByToken } from './queries.ts';
import { requestRefund } from './refunds/request.ts';
import { confirmRestock } from './refunds/restock.ts';
import { sendTaxExport } from './tax-export.ts';

/** A handler that changes an order, and answers with the order as it then is. */
function changing<Call extends BaseCall & { params: { number: number } }>(
  change: (call: Call) => Promise<void>,
): (call: Call) => Promise<AdminOrder> {
  return async (call) => {
    await change(call);
    return readAdminOrder(call.deps.db, call.params.number);
  };
}

export const orderHandlers = {
  'GET /orders/:token': async ({ deps, params }) =>
    presentOrder(deps.db, await refreshOrder(deps, await findOrderByToken(deps.db, params.token))),
  'POST /orders/lookup': async ({ deps, body }) => {
    await requestOrderLinks(deps, body.email);
    return {};
  },
  'POST /webhooks/square': async ({ deps, req }) => {
    await receiveWebhook(deps, req);
    return { received: true };
  },
  'GET /admin/orders': ({ deps, query }) => listOrders(deps, query),
  'GET /admin/orders/:number': ({ deps, params }) => readAdminOrder(deps.db, params.number),
  'PUT /admin/orders/:number/shipment': changing(({ deps, params, body }) =>
    shipOrder(deps, params.number, body.trackingNumber || null),
  ),
  'POST /admin/orders/:number/refunds': changing(({ deps, params, body }) =>
    requestRefund(deps, params.number, body),
  ),
  'POST /admin/orders/:number/restock': changing(({ deps, params }) =>
    confirmRestock(deps, params.number),
  ),
  'POST /admin/orders/:number/cancel': changing(({ deps, params }) =>
    cancelUnpaidOrder(deps, params.number),
  ),
  'DELETE /admin/orders/:number/flags/:flag': changing(({ deps, params }) =>
    dismissFlag(deps, params.number, params.flag),
  ),
  'GET /admin/packing': ({ deps, query }) => toShip.readPackingList(deps, query.numbers),
  'GET /admin/parcels': ({ deps }) => toShip.countParcels(deps.db),
  'GET /admin/parcels.csv': ({ deps, res, query: { packageType } }) => {
    const parcels = toShip.readParcels(deps.db, packageType);
    return sendCsv(res, `pirate-ship-${packageType}.csv`, toShip.PIRATE_SHIP_COLUMNS, parcels);
  },
  'GET /admin/taxes.csv': ({ deps, res, query }) => sendTaxExport(deps, res, query),
} satisfies Partial<Handlers>;
