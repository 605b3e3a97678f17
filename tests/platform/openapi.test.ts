import { Validator } from '@seriousme/openapi-schema-validator';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Shop, startShop } from '../support/shop.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ background: false });
});
afterAll(() => shop.close());

const readDocument = async () => (await shop.api.get('/api/openapi.json').expect(200)).body;
const json = (part) => part.content['application/json'].schema;

test('the document is valid OpenAPI 3.1, and every reference in it resolves', async () => {
  const validator = new Validator();
  expect(await validator.validate(await readDocument())).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  expect(() => validator.resolveRefs()).not.toThrow();
});

test('it gives the input, the reply and the credentials of a route', async () => {
  const { paths, components } = await readDocument();
  const add = paths['/api/addToCart'].post;
  expect(add.security).toEqual([{ apiKey: [], cartToken: [] }]);
  expect(json(add.requestBody).required).toEqual(['cartId', 'productId']);
  expect(json(add.responses[200])).toEqual({ $ref: '#/components/schemas/Cart' });
  expect(components.schemas.Cart.required).toEqual(['cartId', 'items']);

  const edit = paths['/api/admin/products/{id}'].put;
  expect(edit.security).toEqual([{ owner: [] }]);
  expect(edit.parameters).toMatchObject([{ in: 'path', name: 'id', required: true }]);
  expect(JSON.stringify(json(edit.requestBody))).toContain('"opened"');

  const upload = paths['/api/admin/media/pictures'].post;
  expect(upload.requestBody.content['multipart/form-data'].schema.required).toEqual(['file']);
  expect(Object.keys(upload.responses)).toEqual(['201', 'default']);
});

test('it lets a later release add fields to any reply', async () => {
  expect(JSON.stringify(await readDocument())).not.toContain('"additionalProperties":false');
});
