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
  'GET /square/getSquareItems': { isOriginal: true, query: itemsQuery, reply: itemsReply },
  'GET /getProduct': { isOriginal: true, query: productQuery, reply: item },
  'GET /square/getSquareCategories': { isOriginal: true, reply: categoriesReply },
  'GET /products/:slug': { params: slugParams, reply: item },
  'GET /clock': { noStore: true, reply: z.object({ now: isoTime }) },
  'GET /admin/products': { query: productsQuery, reply: productList },
  'POST /admin/products': {
    summary: 'Add a product. What is left out is blank',
    body: productDraft,
    fullBody: typedProduct.partial().required({ name: true, variants: true }),
    status: 201,
    reply: productDetail,
  },
  'POST /admin/products/status': { body: statusRequest, reply: statusReply },
  'POST /admin/products/order': { body: orderRequest, reply: idsReply },
  'GET /admin/products/:id': { params: idParams, reply: productDetail },
  'PUT /admin/products/:id': {
    summary: 'Save what differs from the form as it was opened',
    params: idParams,
    body: productEdit,
    fullBody: typedProduct.extend({ opened: typedProduct }),
    reply: productDetail,
  },
  'POST /admin/products/:id/duplicate': { params: idParams, status: 201, reply: productDetail },
  'GET /admin/categories': { reply: z.object({ categories: z.array(ownerCategory) }) },
  'POST /admin/categories': { body: newCategory, status: 201, reply: idReply },
  'POST /admin/categories/order': { body: orderRequest, reply: idsReply },
  'PATCH /admin/categories/:id': { params: idParams, body: categoryChange, reply: idReply },
  'POST /admin/import/preview': IMPORT,
  'POST /admin/import': IMPORT,
  'GET /admin/import/products.csv': { reply: 'text/csv' },
  'GET /admin/import/pictures': { reply: copyProgress },
  'POST /admin/import/pictures/retry': { reply: copyProgress },
} satisfies RouteTable;
