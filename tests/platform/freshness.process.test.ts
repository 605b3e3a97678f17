import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createDatabase } from '../support/database.ts';
import type { ShopProcess } from '../support/process.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { shopper } from '../support/shopper.ts';
import { openSite, type Site } from '../support/site.ts';

/** A way to the database on which the listening connection can fall silent without closing. */
async function relayTo(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const [port, host] = [Number(url.port), url.hostname];
  let listener: Socket | undefined;
  const relay = createServer((socket) => {
    const database = connect(port, host);
    pipeline(socket, database, socket, () => {});
    socket.on('data', (chunk) => {
      if (chunk.includes('listen shop_changes')) listener = database;
    });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  url.host = `127.0.0.1:${(relay.address() as AddressInfo).port}`;
  return { url: url.href, silence: () => listener!.unpipe(), close: () => relay.close() };
}

let site: Site;
let relay: Awaited<ReturnType<typeof relayTo>>;
let writer: ShopProcess;
let reader: ShopProcess;
let owner: ProductEditor;
beforeAll(async () => {
  const database = await createDatabase();
  site = await openSite(database);
  relay = await relayTo(database.url);
  [writer, reader] = await Promise.all([site.start(), site.start({ DATABASE_URL: relay.url })]);
  owner = await productEditor(writer);
});
afterAll(() => site.close().finally(relay.close));

/** Each price and stock that the reader gives, asked once and a second after the last write. */
async function offersOf(slug: string) {
  await sleep(1000);
  const [items, item, page] = await Promise.all([
    shopper(reader).items(),
    shopper(reader).product(slug),
    reader.api.get(`/shop/all/${slug}`).expect(200),
  ]);
  const embedded = JSON.parse(/id="first-data"[^>]*>(.*?)<\/script>/.exec(page.text)![1]!).product;
  const listed = items.find((each) => each.slug === slug);
  return [listed, item, embedded].map(({ price, stock }) => ({ price, stock }));
}

const everywhere = (offer: object) => [offer, offer, offer];

test('a second after an edit or a checkout on one copy, another serves the result', async () => {
  const product = await owner.create('Fresh', { stock: '3' });
  expect(await offersOf('fresh')).toEqual(everywhere({ price: 5, stock: 3 }));
  await owner.save(product, {}, { price: '7' }).expect(200);
  expect(await offersOf('fresh')).toEqual(everywhere({ price: 7, stock: 3 }));
  await shopper(writer).purchase(product.id).expect(200);
  expect(await offersOf('fresh')).toEqual(everywhere({ price: 7, stock: 2 }));
});

test('a copy that hears no announcements serves nothing stale', async () => {
  const product = await owner.create('Unheard', { stock: '3' });
  expect(await offersOf('unheard')).toEqual(everywhere({ price: 5, stock: 3 }));
  relay.silence();
  await owner.save(product, {}, { price: '7', stock: '1' }).expect(200);
  expect(await offersOf('unheard')).toEqual(everywhere({ price: 7, stock: 1 }));
});
