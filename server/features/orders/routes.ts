import { Router } from 'express';
import {
  flagParams,
  numberParams,
  ordersQuery,
  packingQuery,
  pirateShipQuery,
  refundRequest,
  shipRequest,
  taxQuery,
} from '../../contract/admin-orders.ts';
import { orderParams } from '../../contract/orders.ts';
import { sendCsv } from '../../platform/csv.ts';
import type { Deps } from '../../platform/deps.ts';
import { parse } from '../../platform/errors.ts';
import { dismissFlag } from './flags.ts';
import { countParcels, PIRATE_SHIP_COLUMNS, readParcels } from './fulfilment/pirate-ship.ts';
import { shipOrder } from './fulfilment/ship.ts';
import { readPackingList } from './fulfilment/to-ship.ts';
import { listOrders } from './list.ts';
import { refreshOrder } from './payment/sync-order.ts';
import { readAdminOrder } from './present-admin.ts';
import { presentOrder } from './present.ts';
import { findOrderByToken } from './queries.ts';
import { requestRefund } from './refunds/request.ts';
import { sendTaxExport } from './tax-export.ts';

export function orderRoutes(deps: Deps): Router {
  return Router().get('/api/orders/:token', async (req, res) => {
    const { token } = parse(orderParams, req.params);
    const order = await refreshOrder(deps, await findOrderByToken(deps.db, token));
    res.set('Cache-Control', 'no-store').json(await presentOrder(deps.db, order));
  });
}

export function orderAdminRoutes(deps: Deps): Router {
  const router = Router();

  router.get('/api/admin/orders', async (req, res) => {
    res.json(await listOrders(deps, parse(ordersQuery, req.query)));
  });

  router.get('/api/admin/orders/:number', async (req, res) => {
    const { number } = parse(numberParams, req.params);
    res.json(await readAdminOrder(deps.db, number));
  });

  router.delete('/api/admin/orders/:number/flags/:flag', async (req, res) => {
    const { number, flag } = parse(flagParams, req.params);
    await dismissFlag(deps, number, flag);
    res.json(await readAdminOrder(deps.db, number));
  });

  router.get('/api/admin/taxes.csv', async (req, res) => {
    await sendTaxExport(deps, res, parse(taxQuery, req.query));
  });

  return router;
}

export function refundAdminRoutes(deps: Deps): Router {
  return Router().post('/api/admin/orders/:number/refunds', async (req, res) => {
    const { number } = parse(numberParams, req.params);
    await requestRefund(deps, number, parse(refundRequest, req.body));
    res.json(await readAdminOrder(deps.db, number));
  });
}

export function fulfilmentAdminRoutes(deps: Deps): Router {
  const router = Router();

  router.put('/api/admin/orders/:number/shipment', async (req, res) => {
    const { number } = parse(numberParams, req.params);
    const { trackingNumber } = parse(shipRequest, req.body);
    await shipOrder(deps, number, trackingNumber || null);
    res.json(await readAdminOrder(deps.db, number));
  });

  router.get('/api/admin/packing', async (req, res) => {
    const { numbers } = parse(packingQuery, req.query);
    res.json(await readPackingList(deps, numbers));
  });

  router.get('/api/admin/parcels', async (_req, res) => {
    res.json(await countParcels(deps.db));
  });

  router.get('/api/admin/parcels.csv', async (req, res) => {
    const { packageType } = parse(pirateShipQuery, req.query);
    const parcels = readParcels(deps.db, packageType);
    await sendCsv(res, `pirate-ship-${packageType}.csv`, PIRATE_SHIP_COLUMNS, parcels);
  });

  return router;
}
