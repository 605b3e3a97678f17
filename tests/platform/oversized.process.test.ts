import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { signIn } from '../support/owner.ts';
import type { ShopProcess } from '../support/process.ts';
import { image } from '../support/screenshots.ts';
import { openSite, type Site } from '../support/site.ts';

const MB = 1024 * 1024;
const JSON_TYPE = { 'content-type': 'application/json' };
const TOO_LARGE = { status: 413, body: { code: 'TOO_LARGE' } };

let site: Site;
let shop: ShopProcess;
let cookie: string;
let peakAtRest: number;
beforeAll(async () => {
  site = await openSite();
  shop = await site.start();
  ({ cookie } = await signIn(shop));
  peakAtRest = await peakMemory();
});
afterEach(async () => {
  await shop.api.get('/api/health').expect(200);
  expect((await peakMemory()) - peakAtRest).toBeLessThan(150 * MB);
});
afterAll(() => site.close());

/** Only Linux keeps this figure. */
async function peakMemory() {
  if (process.platform !== 'linux') return 0;
  return (
    Number(/VmHWM:\s+(\d+) kB/.exec(await readFile(`/proc/${shop.pid}/status`, 'utf8'))![1]) * 1024
  );
}

/** Sends the start of a body and never its end, so a reply proves that the shop did not wait. */
async function sendUnfinished(path: string, headers: object, start: Buffer | string) {
  const sending = request(shop.url + path, { method: 'POST', headers: { cookie, ...headers } });
  try {
    sending.write(start);
    const [reply] = await once(sending, 'response', { signal: AbortSignal.timeout(20_000) });
    return { status: reply.statusCode, body: await json(reply) };
  } finally {
    sending.on('error', () => {}).destroy();
  }
}

function send(path: string, headers: Record<string, string>, body: Buffer | string) {
  return shop.api
    .post(path)
    .set({ ...JSON_TYPE, ...headers })
    .serialize((raw) => raw)
    .send(body);
}

const spaces = (megabytes: number) => Buffer.alloc(megabytes * MB, ' ');
const BOMBS = {
  gzip: Buffer.concat(Array(90).fill(gzipSync(spaces(1)))),
  br: brotliCompressSync(spaces(256), { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } }),
};

describe.for(['/api/faq', '/api/webhooks/square'])('a body for %s', (path) => {
  test('that announces a gigabyte is refused at once', async () => {
    const headers = { ...JSON_TYPE, 'content-length': 1024 * MB };
    expect(await sendUnfinished(path, headers, '{')).toMatchObject(TOO_LARGE);
  });

  test('that never ends is refused at the limit', async () => {
    expect(await sendUnfinished(path, JSON_TYPE, spaces(2))).toMatchObject(TOO_LARGE);
  });

  test.for(['gzip', 'br'] as const)('is not unpacked past the limit, from %s', async (encoding) => {
    const reply = await send(path, { 'content-encoding': encoding }, BOMBS[encoding]);
    expect(reply).toMatchObject(TOO_LARGE);
  });
});

test('JSON that is nested as deep as its size allows is bad input', async () => {
  const lists = '['.repeat(50_000) + ']'.repeat(50_000);
  const objects = '{"a":'.repeat(16_000) + '1' + '}'.repeat(16_000);
  const fields = {
    '/api/faq': 'question',
    '/api/squareCheckout': 'items',
    '/api/calculateUSPSRate': 'addressTo',
    '/api/issues/report-issue': 'screenshots',
  };
  for (const [path, field] of Object.entries(fields)) {
    for (const body of [lists, `{"${field}":${lists}}`, `{"${field}":${objects}}`]) {
      const replies = [
        await send(path, {}, body),
        await send(path, { 'content-encoding': 'gzip' }, gzipSync(body)),
      ];
      expect(
        replies.map(({ status }) => status),
        path,
      ).toEqual([400, 400]);
    }
  }
});

const UPLOADS = [
  { path: '/api/issues/screenshots', overLimit: 1 },
  { path: '/api/admin/media/pictures', overLimit: 26 },
];

describe.for(UPLOADS)('an upload to $path', ({ path, overLimit }) => {
  const form = { 'content-type': 'multipart/form-data; boundary=edge' };
  const head = '--edge\r\nContent-Disposition: form-data; name="file"; filename="a.png"\r\n\r\n';

  test('that announces a gigabyte is refused at once', async () => {
    const headers = { ...form, 'content-length': 1024 * MB };
    expect(await sendUnfinished(path, headers, head)).toMatchObject(TOO_LARGE);
  });

  test('that never ends is refused at the limit', async () => {
    const start = Buffer.concat([Buffer.from(head), spaces(overLimit)]);
    expect(await sendUnfinished(path, form, start)).toMatchObject(TOO_LARGE);
  });

  test('of a small file with enormous dimensions is refused', async () => {
    const jpeg = await image({ format: 'jpeg' });
    const size = jpeg.indexOf('ffc0', 0, 'hex') + 5;
    jpeg.writeUInt16BE(60_000, size);
    jpeg.writeUInt16BE(60_000, size + 2);
    const reply = await shop.api.post(path).set({ cookie }).attach('file', jpeg, 'vast.jpg');
    expect(reply).toMatchObject({
      clientError: true,
      body: { error: expect.stringMatching(/megapixels/) },
    });
  });
});
