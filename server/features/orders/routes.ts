import type { Handlers } from '../../platform/api/handlers.ts';
import { sendCsv } from '../../platform/csv.ts';
import { dismissFlag } from './flags.ts';
import { shipOrder } from './fulfilment/ship.ts';
import * as toShip from './fulfilment/to-ship.ts';
import { listOrders } from './list.ts';
import { refreshOrder } from './payment/sync-order.ts';
import { receiveWebhook } from './payment/webhook.ts';
import { readAdminOrder } from './present-admin.ts';
import { presentOrder } from './present.ts';
import { findOrderByToken } from './queries.ts';
import { requestRefund } from './refunds/request.ts';
import { sendTaxExport } from './tax-export.ts';

export const orderHandlers = {
  'GET /orders/:token': async ({ deps, params }) =>
    presentOrder(deps.db, await refreshOrder(deps, await findOrderByToken(deps.db, params.token))),
  'POST /webhooks/square': async ({ deps, req }) => {
    await receiveWebhook(deps, req);
    return { received: true };
  },
  'GET /admin/orders': ({ deps, query }) => listOrders(deps, query),
  'GET /admin/orders/:number': ({ deps, params }) => readAdminOrder(deps.db, params.number),
  'PUT /admin/orders/:number/shipment': async ({ deps, params, body }) => {
    await shipOrder(deps, params.number, body.trackingNumber || null);
    return readAdminOrder(deps.db, params.number);
  },
  'POST /admin/orders/:number/refunds': async ({ deps, params, body }) => {
    await requestRefund(deps, params.number, body);
    return readAdminOrder(deps.db, params.number);
  },
  'DELETE /admin/orders/:number/flags/:flag': async ({ deps, params }) => {
    await dismissFlag(deps, params.number, params.flag);
    return readAdminOrder(deps.db, params.number);
  },
  'GET /admin/packing': ({ deps, query }) => toShip.readPackingList(deps, query.numbers),
  'GET /admin/parcels': ({ deps }) => toShip.countParcels(deps.db),
  'GET /admin/parcels.csv': ({ deps, res, query: { packageType } }) => {
    const parcels = toShip.readParcels(deps.db, packageType);
    return sendCsv(res, `pirate-ship-${packageType}.csv`, toShip.PIRATE_SHIP_COLUMNS, parcels);
  },
  'GET /admin/taxes.csv': ({ deps, res, query }) => sendTaxExport(deps, res, query),
} satisfies Partial<Handlers>;
