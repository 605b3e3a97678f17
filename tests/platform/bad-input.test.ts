import { randomUUID } from 'node:crypto';
import type { Test } from 'supertest';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { type Shop, startShop } from '../support/shop.ts';
import { ADDRESS, shopper } from '../support/shopper.ts';

let shop: Shop;
let token: string;
let id: string;
beforeAll(async () => {
  shop = await startShop({ background: false });
  ({ id } = await shopper(shop).product('unbothered-slime'));
  ({ token } = (await shop.api.post('/api/auth/generateToken')).body);
});
afterEach(async () => {
  const stored = `select from orders union all select from cart_items
    union all select from sessions union all select from variants where held > 0`;
  expect(await shop.sql(stored)).toEqual([]);
});
afterAll(() => shop.close());

const cartId = randomUUID();
const items = () => [{ product: id, quantity: 1 }];
const quote = () => ({ itemId: id, quantity: 1, addressTo: ADDRESS });
const buyer = { cartId, shippingAddress: ADDRESS, shippingCost: 850 };

/** Each write, with a body that would be accepted. */
const WRITES: Record<string, () => object> = {
  'post /addToCart': () => ({ cartId, productId: id, quantity: 1 }),
  'post /removeFromCart': () => ({ cartId, productId: id }),
  'post /reduceItemQuantity': () => ({ cartId, productId: id }),
  'post /saveCartToFirestore': () => ({ cartId, items: items() }),
  'delete /deleteCartFromFirestore': () => ({ cartId }),
  'post /shipping/calculateShippingRate': quote,
  'post /calculateUSPSRate': () => ({ items: items(), addressTo: ADDRESS }),
  'post /square/create-checkout': () => ({ itemId: id, quantity: 1, ...buyer }),
  'post /squareCheckout': () => ({ items: items(), ...buyer }),
  'post /auth/check-secret-answer': () => ({ answer: 'goblin' }),
  'post /auth/login': () => ({ email: 'a@example.com', password: 'long enough' }),
  'post /demo/orders/any/pay': () => ({ name: 'Robin', email: 'robin@example.com' }),
};

/** Every copy of `value` with one field spoilt, with that field's dotted path. */
function* spoil(value: unknown, path: string[] = []): Generator<[string, unknown]> {
  const field = path.join('.');
  if (typeof value === 'object' && value !== null) {
    if (field) yield [field, 'text'];
    for (const [key, child] of Object.entries(value)) {
      for (const [where, bad] of spoil(child, [...path, key])) {
        yield [where, Object.assign(structuredClone(value), { [key]: bad })];
      }
    }
    return;
  }
  const wrong: unknown[] = [null, { a: [] }];
  if (typeof value === 'number') wrong.push(-1, 1.5, '2abc', 1e9);
  else wrong.push(7, `${value}\0`, 'x'.repeat(300));
  if (field.endsWith('quantity')) wrong.push(0);
  // A password is only hashed, so it may hold anything but NUL.
  if (typeof value === 'string' && field !== 'password') wrong.push(`${value}\ud800`);
  for (const bad of wrong) yield [field, bad];
}

describe.each(Object.entries(WRITES))('%s', (route, goodBody) => {
  const [method, path] = route.split(' ') as ['post' | 'delete', string];
  const request = (): Test =>
    shop.api[method](`/api${path}`).auth(token, { type: 'bearer' }).type('json');

  test('names the field that is wrong', async () => {
    for (const [field, body] of spoil(goodBody())) {
      const reply = await request().send(JSON.stringify(body));
      const seen = [reply.status, Object.keys(reply.body.fields ?? {})];
      expect(seen, JSON.stringify(body)).toEqual([400, [field]]);
    }
  });

  test('says what is wrong with a body that it cannot read', async () => {
    const bodies: [string, number, RegExp][] = [
      ['{"cartId":', 400, /JSON/],
      ['null', 400, /JSON/],
      ['['.repeat(40_000) + ']'.repeat(40_000), 400, /JSON object/],
      [JSON.stringify({ pad: 'x'.repeat(110_000) }), 413, /too large/],
    ];
    for (const [body, status, cause] of bodies) {
      expect((await request().send(body).expect(status)).body.error).toMatch(cause);
    }
    await request().set('content-encoding', 'gzip').send('{}').expect(400);
    await request().type('application/json; charset=klingon').send('{}').expect(400);
    // The demo's pay page needs no body.
    if (path.startsWith('/demo')) return;
    await request().expect(400);
    expect((await request().type('form').send('a=1').expect(400)).body.error).toMatch(/JSON/);
  });
});

test.each([
  ['/getProduct', /productId/],
  ['/getProduct?productId=7', /productId/],
  ['/getCart?cartId=%00', /cartId/],
  [`/getCart?cartId=${cartId}&cartId=${cartId}`, /cartId/],
  ['/checkout/pending?cartId=%E0%A4%A', /cartId/],
  ['/square/getSquareItems?limit=0', /limit/],
  ['/square/getSquareItems?limit=2abc', /limit/],
  [`/square/getSquareItems?cursor=${randomUUID()}`, /cursor/],
  ['/square/getSquareItems?category=%00', /category/],
  ['/products/%00', /slug/],
  ['/products/%E0%A4%A', /decode/],
  ['/orders/%00', /token/],
  ['/orders/%ED%A0%80', /decode/],
])('get %s names the cause', async (path, cause) => {
  expect((await shop.api.get(`/api${path}`).expect(400)).body.error).toMatch(cause);
});

test.each([
  [{ state: 'ZZ' }, "That's not a state (e.g., CA)"],
  [{ zip: '2138' }, 'Give a legit ZIP code'],
  [{ country: 'CA' }, 'We only ship within the US'],
])('an address with %j is refused', async (change, error) => {
  const { body } = await shopper(shop)
    .quote(id, 1, { ...ADDRESS, ...change })
    .expect(400);
  expect(body.error).toBe(error);
});
