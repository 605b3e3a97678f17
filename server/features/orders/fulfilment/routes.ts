import { readFile } from 'node:fs/promises';
import type { Handlers } from '../../../platform/api/handlers.ts';
import { changing, readAdminOrder } from '../present-admin.ts';
import { presentOrder } from '../present.ts';
import { findOrderByToken } from '../queries.ts';
import { combineOrders, findSparePostage, separateOrders } from './combine.ts';
import { countParcels, sendLabelFile } from './label-file.ts';
import { matchLabels } from './match-labels.ts';
import { changeAddress, editOrder } from './recipient.ts';
import { sendReplacement } from './replacement.ts';
import { shipOrder, shipOrders, shipPart } from './ship.ts';
import { undoShipment } from './shipment-changes.ts';
import { markPacking, readPackingList } from './to-ship.ts';

export const fulfilmentHandlers = {
  'PUT /orders/:token/address': async ({ deps, req, params: { token }, body }) => {
    await changeAddress(deps, req, token, body);
    return presentOrder(deps.db, await findOrderByToken(deps.db, token));
  },

  'PATCH /admin/orders/:number': changing(({ deps, params, body }) =>
    editOrder(deps, params.number, body),
  ),
  'PUT /admin/orders/:number/shipment': changing(({ deps, params, body }) =>
    shipOrder(deps, params.number, body.trackingNumber || null),
  ),
  'POST /admin/orders/:number/shipments': changing(({ deps, params, body }) =>
    shipPart(deps, params.number, body),
  ),
  'DELETE /admin/orders/:number/shipments/:id': changing(({ deps, params }) =>
    undoShipment(deps, params.number, params.id),
  ),
  'POST /admin/orders/:number/replacement': async ({ deps, params, body }) =>
    readAdminOrder(deps, await sendReplacement(deps, params.number, body)),
  'PUT /admin/orders/:number/parcel': changing(({ deps, params, body }) =>
    combineOrders(deps, params.number, body.with),
  ),
  'DELETE /admin/orders/:number/parcel': changing(({ deps, params }) =>
    separateOrders(deps, params.number),
  ),
  'GET /admin/orders/:number/spare-postage': ({ deps, params }) =>
    findSparePostage(deps, params.number),

  'GET /admin/packing': ({ deps, query }) => readPackingList(deps, query),
  'POST /admin/packing': async ({ deps, body }) => {
    await markPacking(deps, body.numbers, body.isPacking);
    return {};
  },
  'GET /admin/parcels': ({ deps }) => countParcels(deps),
  'GET /admin/parcels.csv': ({ deps, res, query }) => sendLabelFile(deps, res, query),

  'POST /admin/shipments/preview': async ({ deps, file }) => {
    // On demand, with its libraries.
    const { readLabelExport } = await import('./label-export.ts');
    return matchLabels(deps, await readLabelExport(await readFile(file.path)));
  },
  'POST /admin/shipments': ({ deps, body }) => shipOrders(deps, body),
} satisfies Partial<Handlers>;
