import { randomUUID } from 'node:crypto';
import type { Request, Router } from 'express';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createApp } from '../../server/app.ts';
import { spendPoint } from '../../server/platform/rate-limit.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';

let shop: Shop;
let slime: string;
beforeAll(async () => {
  const env = { RATE_LIMITS: 'on', TRUST_PROXY: '1', PUBLIC_URL: 'http://shop.example' };
  shop = await startShop({ background: false, env });
  slime = (await shopper(shop).product('unbothered-slime')).id;
});
afterAll(() => shop.close());

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';
const from = (address: string) => shopper(shop, { 'x-forwarded-for': address });

function routesOf({ stack }: Router): { method: Method; path: string }[] {
  return stack.flatMap(({ route, handle }) => {
    if (!route) return 'stack' in handle ? routesOf(handle as Router) : [];
    const methods = new Set(route.stack.map(({ method }) => (method ?? 'get') as Method));
    return [route.path].flat().flatMap((path) => [...methods].map((method) => ({ method, path })));
  });
}

test('every admin route refuses a visitor', async () => {
  const routes = routesOf(createApp(shop.deps).router).filter(({ path }) =>
    /api.*admin/.test(path),
  );
  expect(routes).not.toEqual([]);
  for (const { method, path } of routes) {
    const { status, body } = await shop.api[method](path.replace(/[:*]\w+/g, randomUUID()));
    expect([status, body.code], `${method} ${path}`).toEqual([401, 'NOT_SIGNED_IN']);
  }
});

test('replies carry a strict policy that works on plain http', async () => {
  const { headers } = await shop.api.get('/api/health').expect(200);
  expect(headers['content-security-policy']).toContain("default-src 'self'");
  expect(headers['content-security-policy']).not.toMatch(/unsafe|upgrade-insecure/);
  expect(headers).toMatchObject({ 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' });
  expect(headers).not.toHaveProperty('strict-transport-security');
  expect(headers).not.toHaveProperty('x-powered-by');
});

test("a write passes only with no Origin, the request's own host or PUBLIC_URL", async () => {
  const write = () => shop.api.post('/auth/generateToken');
  await write().expect(200);
  for (const origin of [shop.url, 'http://shop.example']) await write().set({ origin }).expect(200);
  for (const origin of ['http://shop.example.test', 'http://127.0.0.1:1', 'null']) {
    expect((await write().set({ origin }).expect(403)).body.code).toBe('BAD_ORIGIN');
  }
});

test('every anonymous write of the shop answers 429 to an address that has spent its points', async () => {
  const [flood, neighbour] = [from('203.0.113.1'), from('203.0.113.2')];
  const paths = `/auth/generateToken /addToCart /removeFromCart /reduceItemQuantity
    /saveCartToFirestore /shipping/calculateShippingRate /calculateUSPSRate
    /square/create-checkout /squareCheckout /demo/orders/any/pay`.split(/\s+/);
  for (const path of paths) expect((await flood.post(path)).status).not.toBe(429);
  for (const name of ['cart', 'shipping', 'checkout'] as const) {
    const spend = () => spendPoint(shop.deps, name, { ip: '203.0.113.1' } as Request);
    while (
      await spend().then(
        () => true,
        () => false,
      )
    );
  }
  expect(await shop.sql('select from rate_limits')).toEqual([]);
  for (const path of paths) {
    expect(Number((await flood.post(path).expect(429)).get('retry-after'))).toBeGreaterThan(0);
  }
  await neighbour.quote(slime).expect(200);
  expect(await flood.items()).not.toEqual([]);
});

test('a repeated read has the same headers, and never outlives a change', async () => {
  const read = () => shop.api.get('/api/products/unbothered-slime').expect(200);
  const [first, second] = [await read(), await read()];
  expect({ ...second.headers, date: '' }).toEqual({ ...first.headers, date: '' });
  await shop.api
    .get('/api/products/unbothered-slime')
    .set('if-none-match', first.headers.etag!)
    .expect(304);
  await from('203.0.113.3').purchase(slime).expect(200);
  expect((await read()).body.stock).toBe(first.body.stock - 1);
});
