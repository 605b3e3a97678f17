import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_PICTURE_BYTES } from '../../server/contract/limits.ts';
import { downloadPicture } from '../../server/features/media/download.ts';
import { syncCatalogJob } from '../../server/features/sync/index.ts';
import { queueJob } from '../../server/platform/jobs.ts';
import { moveClock } from '../support/clock.ts';
import { type Importer, importer, type PictureSite, startPictureSite } from '../support/imports.ts';
import { canvas } from '../support/product-editor.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

// Both sites are on loopback. The shop is told to trust the first, which stands for a public one.
let site: PictureSite;
let hidden: PictureSite;
let shop: SquareShop;
let owner: Importer;
let isMended = false;

beforeAll(async () => {
  const png = await canvas(700, 350).png().toBuffer();
  hidden = await startPictureSite((_req, res) => res.end(png));
  site = await startPictureSite(({ url = '' }, res) => {
    const location = {
      '/moved': '/art.png',
      '/loop': '/loop',
      '/inward': hidden.url,
      '/ftp': hidden.url.replace('http', 'ftp'),
    }[url];
    if (location) res.writeHead(302, { location }).end();
    else if (url.startsWith('/stall')) res.write('x');
    else if (url === '/huge') res.end(Buffer.alloc(MAX_PICTURE_BYTES + 1));
    else if (url === '/page') res.end('<html></html>');
    else if (url === '/gone' && !isMended) res.writeHead(404).end();
    else res.end(png);
  });
  shop = await startSquareShop({ background: true, env: { PICTURE_SOURCES: site.url } });
  owner = await importer(shop);
});
afterAll(async () => {
  await shop.close();
  site.close();
  hidden.close();
});

const progress = () => owner.read('/import/pictures');
const download = (url: string) =>
  downloadPicture(url, ['public', site.url], new AbortController().signal);

test('a private address is never reached: by number, by name or by redirect', async () => {
  for (const url of [
    hidden.url,
    hidden.url.replace('127.0.0.1', 'localhost'),
    `${site.url}/inward`,
  ]) {
    await expect(download(url)).rejects.toThrow('not a public one');
  }
  await expect(download(`${site.url}/ftp`)).rejects.toThrow('not allowed');
  expect(hidden.asked).toEqual([]);
});

test('a download has limits of size, time and redirects', async () => {
  await expect(download(`${site.url}/huge`)).rejects.toThrow('25 MB at most');
  const stalled = download(`${site.url}/stall`);
  await expect.poll(() => site.asked).toContain('/stall');
  moveClock(30_000);
  await expect(stalled).rejects.toThrow('took too long');
  await expect(download(`${site.url}/loop`)).rejects.toThrow('redirects too often');
});

test('pictures are copied once each, and those that fail are reported and can be retried', async () => {
  const file = `name,price,pictures\nElk,1,${site.url}/moved ${site.url}/gone\nFox,1,${site.url}/moved | ${site.url}/page`;
  expect((await owner.import(file, '?pictures=false')).pictures).toBe(0);
  expect(await shop.sql('select url from product_pictures')).toEqual([]);

  const { products } = await owner.import(file);
  await expect.poll(progress).toMatchObject({ waiting: 0, copied: 1, failed: 2 });
  expect((await progress()).failures).toMatchObject([
    { name: 'Elk', url: `${site.url}/gone`, reason: 'Its site answered 404' },
    { name: 'Fox', reason: expect.stringContaining('not a picture') },
  ]);
  for (const { id } of products) {
    const { picture } = await owner.open(id!);
    expect(picture).toMatchObject({ width: 700, srcSet: expect.stringContaining('320w') });
    await shop.api.get(picture!.url).expect(200).expect('content-type', 'image/webp');
  }

  isMended = true;
  await owner.post('/import/pictures/retry').expect(200);
  await expect.poll(progress).toMatchObject({ waiting: 0, copied: 2, failed: 1 });
  expect(site.asked.filter((path) => path === '/moved')).toHaveLength(1);
});

test("Square's pictures get our sizes, and keep them when the item changes", async () => {
  const images = [`${site.url}/square.png`, `${site.url}/page`].map((url) =>
    shop.square.addImage({ url }),
  );
  const { itemId } = await shop.offer({ name: 'Yak', images });
  const [{ id }] = await shop.sql('select id from products where square_id = $1', itemId);
  const shown = async () => Object.values((await owner.open(id)).previews).map(({ url }) => url);
  await expect.poll(shown).toEqual([expect.stringMatching(/^\/media\//), `${site.url}/page`]);

  const before = await shown();
  await shop.sql('update products set square_digest = null');
  await shop.sync();
  expect(await shown()).toEqual(before);
  expect(site.asked.filter((path) => path === '/square.png')).toHaveLength(1);
});

// Last, since its downloads never end.
test('stalled downloads hold up no other job', async () => {
  const stalled = Array.from({ length: 8 }, (_, index) => `${site.url}/stall/${index}`);
  await owner.import(`name,price,pictures\nSloth,1,${stalled.join('|')}`);
  await expect.poll(() => site.asked.filter((path) => path.startsWith('/stall/'))).toHaveLength(2);

  const { id } = shop.square.addItem({ name: 'Hare' });
  await queueJob(shop.deps.db, syncCatalogJob, null);
  await expect
    .poll(() => shop.sql('select from products where square_id = $1', id))
    .toHaveLength(1);
  expect(await progress()).toMatchObject({ waiting: stalled.length });
});
