import { type Request, type RequestHandler, Router } from 'express';
import {
  type CategoriesReply,
  type ClockReply,
  itemsQuery,
  productQuery,
  slugParams,
} from '../../../contract/catalog.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { keptJson } from '../../../platform/reply-cache.ts';
import { specRoute } from '../../../platform/spec-route.ts';
import { findItem, findItemBySlug, listItems } from './browse.ts';
import { readStorefront, type Storefront } from './storefront.ts';

export function catalogRoutes(deps: Deps): Router {
  const router = Router();

  const answer = (read: (req: Request, storefront: Storefront) => unknown): RequestHandler =>
    keptJson(deps, [readStorefront], (req, [storefront]) => read(req, storefront));

  specRoute(deps, router, '/square/getSquareItems').get(
    answer((req, storefront) => listItems(storefront, parse(itemsQuery, req.query))),
  );
  specRoute(deps, router, '/getProduct').get(
    answer((req, storefront) => findItem(storefront, parse(productQuery, req.query).productId)),
  );
  specRoute(deps, router, '/square/getSquareCategories').get(
    answer((_req, { categories }): CategoriesReply => ({ categories })),
  );
  router.get(
    '/api/products/:slug',
    answer((req, storefront) => findItemBySlug(storefront, parse(slugParams, req.params).slug)),
  );

  router.get('/api/clock', (_req, res) => {
    const reply: ClockReply = { now: new Date().toISOString() };
    res.set('Cache-Control', 'no-store').json(reply);
  });

  return router;
}
