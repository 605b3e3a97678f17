import { Router } from 'express';
import type { Transaction } from '../../../../db/connection.ts';
import { categories, products } from '../../../../db/schema/catalog.ts';
import {
  categoryChange,
  newCategory,
  orderRequest,
  type ProductDetail,
  productDraft,
  productEdit,
  productsQuery,
  statusRequest,
} from '../../../contract/products.ts';
import { idParams } from '../../../contract/reports.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { readSettings } from '../../settings/index.ts';
import { changeCatalog } from '../changes.ts';
import { changeCategory, createCategory, listCategories } from './categories.ts';
import { duplicateProduct } from './duplicate.ts';
import { reorder } from './placement.ts';
import { toDetail, toOwnerProduct } from './present.ts';
import { findPage, findProduct } from './queries.ts';
import { createProduct, editProduct } from './save.ts';
import { setStatus } from './status.ts';

export function productAdminRoutes(deps: Deps): Router {
  /** `write` gives the id of the product to answer with. */
  async function save(
    write: (tx: Transaction, zone: string) => Promise<string>,
  ): Promise<ProductDetail> {
    const { timeZone } = await readSettings(deps);
    return changeCatalog(deps, async (tx) =>
      toDetail(await findProduct(tx, await write(tx, timeZone)), timeZone),
    );
  }

  return Router()
    .get('/api/admin/products', async (req, res) => {
      const { page, cursor } = await findPage(deps.db, parse(productsQuery, req.query));
      res.json({ products: page.map(toOwnerProduct), cursor });
    })
    .post('/api/admin/products', async (req, res) => {
      const draft = parse(productDraft, req.body);
      res.status(201).json(await save((tx, zone) => createProduct(tx, draft, zone)));
    })
    .post('/api/admin/products/status', async (req, res) => {
      const { ids, status } = parse(statusRequest, req.body);
      res.json(await changeCatalog(deps, (tx) => setStatus(tx, ids, status)));
    })
    .post('/api/admin/products/order', async (req, res) => {
      const { ids } = parse(orderRequest, req.body);
      await changeCatalog(deps, (tx) => reorder(tx, products, ids));
      res.json({ ids });
    })
    .get('/api/admin/products/:id', async (req, res) => {
      const product = await findProduct(deps.db, parse(idParams, req.params).id);
      res.json(toDetail(product, (await readSettings(deps)).timeZone));
    })
    .put('/api/admin/products/:id', async (req, res) => {
      const { id } = parse(idParams, req.params);
      const edit = parse(productEdit, req.body);
      res.json(await save((tx, zone) => editProduct(tx, id, edit, zone).then(() => id)));
    })
    .post('/api/admin/products/:id/duplicate', async (req, res) => {
      const { id } = parse(idParams, req.params);
      res.status(201).json(await save((tx) => duplicateProduct(tx, id)));
    });
}

export function categoryAdminRoutes(deps: Deps): Router {
  return Router()
    .get('/api/admin/categories', async (_req, res) => {
      res.json({ categories: await listCategories(deps.db) });
    })
    .post('/api/admin/categories', async (req, res) => {
      const typed = parse(newCategory, req.body);
      res.status(201).json({ id: await changeCatalog(deps, (tx) => createCategory(tx, typed)) });
    })
    .post('/api/admin/categories/order', async (req, res) => {
      const { ids } = parse(orderRequest, req.body);
      await changeCatalog(deps, (tx) => reorder(tx, categories, ids));
      res.json({ ids });
    })
    .patch('/api/admin/categories/:id', async (req, res) => {
      const { id } = parse(idParams, req.params);
      const change = parse(categoryChange, req.body);
      await changeCatalog(deps, (tx) => changeCategory(tx, id, change));
      res.json({ id });
    });
}
