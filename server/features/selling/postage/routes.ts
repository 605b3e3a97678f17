import { Router } from 'express';
import { type ShippingReply, shippingRequest } from '../../../contract/shipping.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse, ShopError } from '../../../platform/errors.ts';
import { limitRate } from '../../../platform/rate-limit.ts';
import { specRoute } from '../../../platform/spec-route.ts';
import { loadLines } from '../../catalog/index.ts';
import { quoteShipping } from './quote.ts';

async function answer(deps: Deps, body: unknown): Promise<ShippingReply> {
  const { addressTo, items } = parse(shippingRequest, body);
  try {
    const quote = await quoteShipping(deps, await loadLines(deps.db, items), addressTo);
    return { isValid: true, shippingCost: quote.cost, serviceName: quote.serviceName };
  } catch (error) {
    // Here an address that USPS does not know is the answer, not a failure.
    if (!(error instanceof ShopError && error.code === 'INVALID_ADDRESS')) throw error;
    return { isValid: false, shippingCost: null, serviceName: null, error: error.message };
  }
}

export function shippingRoutes(deps: Deps): Router {
  const router = Router();
  for (const path of ['/shipping/calculateShippingRate', '/calculateUSPSRate']) {
    specRoute(deps, router, path).post(limitRate(deps, 'shipping'), async (req, res) => {
      res.json(await answer(deps, req.body));
    });
  }
  return router;
}
