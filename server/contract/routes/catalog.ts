import * as z from 'zod';
import {
  categoriesReply,
  item,
  itemsQuery,
  itemsReply,
  productQuery,
  slugParams,
} from '../catalog.ts';
import { idParams, idReply, isoTime } from '../fields.ts';
import { copyProgress, importQuery, importReport } from '../import.ts';
import { IMPORT_UPLOAD } from '../limits.ts';
import { typedProduct } from '../product-form.ts';
import {
  categoryChange,
  newCategory,
  orderRequest,
  ownerCategory,
  productDetail,
  productDraft,
  productEdit,
  productList,
  productsQuery,
  statusReply,
  statusRequest,
} from '../products.ts';
import type { RouteTable } from './route.ts';

const IMPORT = { query: importQuery, upload: IMPORT_UPLOAD, reply: importReport };
const idsReply = z.object({ ids: z.array(z.guid()) });

export const CATALOG_ROUTES = {
  'GET /square/getSquareItems': {
    summary: 'List products',
    isOriginal: true,
    query: itemsQuery,
    reply: itemsReply,
  },
  'GET /getProduct': {
    summary: 'Read a product by id',
    isOriginal: true,
    query: productQuery,
    reply: item,
  },
  'GET /square/getSquareCategories': {
    summary: 'List categories',
    isOriginal: true,
    reply: categoriesReply,
  },
  'GET /products/:slug': { summary: 'Read a product by slug', params: slugParams, reply: item },
  'GET /clock': {
    summary: 'Read the time by which drops open',
    noStore: true,
    reply: z.object({ now: isoTime }),
  },
  'GET /admin/products': { summary: 'List products', query: productsQuery, reply: productList },
  'POST /admin/products': {
    summary: 'Add a product. What is left out is blank',
    body: productDraft,
    fullBody: typedProduct.partial().required({ name: true, variants: true }),
    status: 201,
    reply: productDetail,
  },
  'POST /admin/products/status': {
    summary: 'Set the status of products',
    body: statusRequest,
    reply: statusReply,
  },
  'POST /admin/products/order': {
    summary: 'Reorder products',
    body: orderRequest,
    reply: idsReply,
  },
  'GET /admin/products/:id': { summary: 'Read a product', params: idParams, reply: productDetail },
  'PUT /admin/products/:id': {
    summary: 'Save what differs from the form as it was opened',
    params: idParams,
    body: productEdit,
    fullBody: typedProduct.extend({ opened: typedProduct }),
    reply: productDetail,
  },
  'POST /admin/products/:id/duplicate': {
    summary: 'Copy a product, as a draft',
    params: idParams,
    status: 201,
    reply: productDetail,
  },
  'GET /admin/categories': {
    summary: 'List categories',
    reply: z.object({ categories: z.array(ownerCategory) }),
  },
  'POST /admin/categories': {
    summary: 'Add a category',
    body: newCategory,
    status: 201,
    reply: idReply,
  },
  'POST /admin/categories/order': {
    summary: 'Reorder categories',
    body: orderRequest,
    reply: idsReply,
  },
  'PATCH /admin/categories/:id': {
    summary: 'Change a category',
    params: idParams,
    body: categoryChange,
    reply: idReply,
  },
  'POST /admin/import/preview': { summary: 'See what an import would do', ...IMPORT },
  'POST /admin/import': { summary: 'Import products', ...IMPORT },
  'GET /admin/import/products.csv': { summary: 'Download the product sheet', reply: 'text/csv' },
  'GET /admin/import/pictures': { summary: 'See how far pictures are copied', reply: copyProgress },
  'POST /admin/import/pictures/retry': {
    summary: 'Copy failed pictures again',
    reply: copyProgress,
  },
} satisfies RouteTable;
