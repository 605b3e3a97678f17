import { createHmac } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { readSquareWebhook } from '../../server/adapters/payments/square/webhook.ts';
import { startService } from '../support/fake-service/service.ts';
import { startFakeSquare } from '../support/fake-square/server.ts';
import { createWebhooks, SIGNATURE_KEY } from '../support/fake-square/webhooks.ts';

const url = 'https://shop.example/webhooks/square';
const { event, sign } = createWebhooks().controls;

function read(content: Parameters<typeof sign>[0]) {
  const { body, signature } = sign(content, url);
  return readSquareWebhook({ body: Buffer.from(body), signature, key: SIGNATURE_KEY, url });
}

const known = {
  body: Buffer.from('{"event_id":"e1","type":"payment.updated"}'),
  signature: 'AE5IA75n/Qp1F3+8M5oIfD97UXp9t6/2qIGJBrMZCcI=',
  key: 'test-signature-key',
  url,
};

test("accepts a signature that Square's SDK accepts", () => {
  expect(readSquareWebhook(known)).toEqual({ id: 'e1', type: 'payment.updated', about: 'nothing' });
});

test.each([
  { body: Buffer.from('{"event_id":"e2","type":"payment.updated"}') },
  { url: `${url}/` },
  { key: 'another-key' },
  { signature: undefined },
  { signature: 'é'.repeat(44) },
  { key: '', signature: createHmac('sha256', '').update(url).update(known.body).digest('base64') },
])('refuses a delivery that differs in %o', (change) => {
  expect(readSquareWebhook({ ...known, ...change })).toBe('bad_signature');
});

test.each([
  ['payment.created', 'payment'],
  ['payment.updated', 'payment'],
  ['order.updated', 'order_updated'],
  ['order.fulfillment.updated', 'order_fulfillment_updated'],
])('finds the order that %s is about', (type, key) => {
  const spaced = JSON.stringify(event(type, { [key]: { order_id: 'O1' } }), null, 2);
  expect(read(spaced)).toMatchObject({ type, about: type.split('.')[0], providerOrderId: 'O1' });
});

test.each([
  ['catalog.version.updated', {}, 'catalog'],
  ['inventory.count.updated', { inventory_counts: [] }, 'catalog'],
  ['inventory.count.updated', { inventory_counts: [{ catalog_object_id: 'V' }] }, 'counts'],
  ['refund.updated', { refund: { order_id: 'O1' } }, 'nothing'],
  ['payment.updated', { payment: { order_id: 'O\0' } }, 'nothing'],
])('reads %s with %j as about %s', (type, object, about) => {
  expect(read(event(type, object))).toMatchObject({ about });
});

test.each([
  '',
  '<html>',
  'null',
  '{"type":"payment.updated"}',
  '{"event_id":7,"type":"payment.updated"}',
  '{"event_id":"e\\u0000","type":"payment.updated"}',
  '{"event_id":"e1","type":"\\ud83d"}',
  `{"event_id":"${'e'.repeat(256)}","type":"payment.updated"}`,
])('calls signed body %# malformed', (body) => {
  expect(read(body)).toBe('malformed');
});

test('reads what the fake delivers, signed for the public address', async () => {
  const square = await startFakeSquare();
  onTestFinished(square.close);
  const shop = await startService({
    routes: { hook: 'POST /hook' },
    handle: () => ({ status: 200, body: {} }),
    errorBody: () => ({}),
  });
  onTestFinished(shop.close);

  square.webhooks.sendTo(`${shop.url}/hook`, { signedFor: url });
  square.addItem({ stock: 1 });
  await expect.poll(() => square.webhooks.deliveries).toHaveLength(2);
  const events = shop.requests.map(({ body, headers }) =>
    readSquareWebhook({
      body: Buffer.from(JSON.stringify(body)),
      signature: String(headers['x-square-hmacsha256-signature']),
      key: SIGNATURE_KEY,
      url,
    }),
  );
  expect(events).toMatchObject([{ about: 'counts' }, { about: 'catalog' }]);
});
