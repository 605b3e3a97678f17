import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DEMO_ARTWORKS } from '../../db/demo/artworks.ts';
import { prepareGallery } from '../../server/features/content/gallery/demo.ts';
import { invitationFor } from '../../server/features/content/gallery/public-gallery.ts';
import { announce, transact } from '../../server/platform/changes.ts';
import { ARTWORK_FORM, hangArtwork, uploadPicture } from '../support/artworks.ts';
import { signIn } from '../support/owner.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { startSquareShop } from '../support/square-shop.ts';

let shop: Shop;
let owner: Awaited<ReturnType<typeof signIn>>;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await signIn(shop);
});
afterAll(() => shop.close());

const get = async (path: string) => (await shop.api.get(`/api${path}`).expect(200)).body;
const slugsOf = (list: { slug: string }[]) => list.map(({ slug }) => slug);
const listed = async (query = '') => slugsOf((await get(`/gallery${query}`)).artworks);

async function changeProduct(slug: string, assignment: string) {
  await shop.sql(`update products set ${assignment} where slug = $1`, slug);
  await transact(shop.deps, (tx) => announce(tx, 'catalog'));
}

describe('the demo gallery', () => {
  test('has every piece, each with a picture of the size it claims', async () => {
    const { artworks } = await get('/gallery');
    expect(slugsOf(artworks)).toEqual(slugsOf(DEMO_ARTWORKS));
    for (const [index, { picture, products }] of artworks.entries()) {
      const file = await shop.api.get(picture.url).expect(200);
      expect(String(file.body)).toContain(`viewBox="0 0 ${picture.width} ${picture.height}"`);
      expect(products).toHaveLength(DEMO_ARTWORKS[index]!.productSlugs.length);
    }
  });

  test('does not come back once deleted', async () => {
    const fresh = await startShop({ background: false });
    await fresh.sql('delete from artworks');
    await prepareGallery(fresh.deps);
    expect((await fresh.api.get('/api/gallery')).body).toEqual({ artworks: [], tags: [] });
    await fresh.close();
  });

  test("is hidden once Square is configured, while the owner's pieces stay", async () => {
    const demo = await startShop({ background: false });
    await hangArtwork(await signIn(demo), { title: 'Mine' });
    const real = await startSquareShop({ env: { DATABASE_URL: demo.deps.databaseUrl } });
    expect(slugsOf((await real.api.get('/api/gallery')).body.artworks)).toEqual(['mine']);
    await real.api.get('/gallery/spa-day').expect(404);
    await real.api.get('/demo-pay/pre-order').expect(404);
    await real.close();
    await demo.close();
  });
});

describe('a piece', () => {
  test('starts as a draft at the front, which visitors cannot find', async () => {
    const mediaId = await uploadPicture(owner);
    await owner.post('/api/admin/gallery').send({ mediaId, title: 'Secret' }).expect(201);
    const [first] = (await owner.get('/api/admin/gallery')).body.artworks;
    expect(first).toMatchObject({ slug: 'secret', status: 'draft' });
    expect(first.picture).toMatchObject({ width: 300, height: 400, alt: 'Secret' });
    await shop.api.get('/api/gallery/secret').expect(404);
    expect(await listed()).not.toContain('secret');
    expect(JSON.stringify(await get('/search-index'))).not.toContain('Secret');
  });

  test('is named after its title while a draft, and keeps its address once live', async () => {
    const piece = await hangArtwork(owner, { title: 'Ça va, 龍?' });
    expect(piece.slug).toBe('ça-va-龍');
    await piece.save({ title: 'Renamed' });
    expect((await get(`/gallery/${encodeURIComponent(piece.slug)}`)).title).toBe('Renamed');
  });

  test('gets an address of its own when several have one title', async () => {
    const twins = await Promise.all([1, 2, 3].map(() => hangArtwork(owner, { title: 'Twin' })));
    expect(slugsOf(twins).sort()).toEqual(['twin', 'twin-2', 'twin-3']);
  });

  test('is found by its tags, in any case, and by search', async () => {
    const piece = await hangArtwork(owner, { title: 'Tagged', tags: [' Pen & Ink', 'pen & ink'] });
    expect(piece.tags).toEqual(['pen & ink']);
    expect(await listed('?tag=PEN%20%26%20ink')).toEqual(['tagged']);
    expect((await get('/search-index')).entries).toContainEqual(
      expect.objectContaining({ kind: 'artwork', title: 'Tagged', path: '/gallery/tagged' }),
    );
  });

  test('offers its products only while they are in the shop', async () => {
    const { id } = await get('/products/skeleton-key');
    await hangArtwork(owner, { title: 'Key art', productIds: [id] });
    const path = '/shop/keychains/skeleton-key';
    expect((await get('/gallery/key-art')).products).toEqual([
      { id, name: 'Skeleton Key', path, invitation: 'Get this as a keychain' },
    ]);
    expect(await listed(`?product=${id}`)).toEqual(['key-art']);
    await changeProduct('skeleton-key', "status = 'draft'");
    expect((await get('/gallery/key-art')).products).toEqual([]);
  });

  test('can be deleted, once', async () => {
    const { id, slug } = await hangArtwork(owner, { title: 'Doomed' });
    await owner.delete(`/api/admin/gallery/${id}`).expect(200);
    expect(await listed()).not.toContain(slug);
    await owner.delete(`/api/admin/gallery/${id}`).expect(404);
    await owner.put(`/api/admin/gallery/${id}`).send(ARTWORK_FORM).expect(404);
  });

  test('is left as it was by bad input, or by a visitor', async () => {
    const { id } = await hangArtwork(owner, { title: 'Sturdy' });
    const before = await get('/gallery/sturdy');
    for (const bad of [
      { title: ' ' },
      { description: 'a\0b' },
      { tags: 'one' },
      { tags: ['x'.repeat(31)] },
      { status: 'sold' },
      { productIds: [randomUUID()] },
      { mediaId: randomUUID() },
    ]) {
      await owner
        .put(`/api/admin/gallery/${id}`)
        .send({ ...ARTWORK_FORM, ...bad })
        .expect(400);
    }
    await shop.api.put(`/api/admin/gallery/${id}`).send(ARTWORK_FORM).expect(401);
    expect(await get('/gallery/sturdy')).toEqual(before);
  });
});

test.each([
  ['Enamel Pins', 'Get this as an enamel pin'],
  ['Patches', 'Get this as a patch'],
  ['Accessories', 'Get this as an accessory'],
  ['Apparel', 'Get this in the shop'],
  ['Odds & Ends', 'Get this in the shop'],
])('a product among the %s is offered with "%s"', (category, invitation) => {
  expect(invitationFor(category)).toBe(invitation);
});

test('Home shows the featured pieces, and the newest products that are not sold out', async () => {
  await hangArtwork(owner, { title: 'Star', featured: true });
  await changeProduct('you-are-lost', 'created_at = now()');
  await changeProduct('natural-one', 'created_at = now()');
  const { featured, newest } = await get('/showcase');
  expect(slugsOf(featured)).toEqual(['star', 'the-long-way-home', 'overdue', 'spa-day']);
  expect(newest).toHaveLength(4);
  expect(newest[0].slug).toBe('you-are-lost');
});

test("visitors see the owner's order, a page at a time", async () => {
  await shop.sql(
    `insert into artworks (source, slug, title, url, width, height)
     select 'shop', 'n' || n, 'N' || n, '/placeholder.svg', 800, 800 from generate_series(1, 30) n`,
  );
  const all: { id: string; slug: string; status: string }[] = (
    await owner.get('/api/admin/gallery')
  ).body.artworks.reverse();
  await owner
    .put('/api/admin/gallery/order')
    .send({ ids: all.map(({ id }) => id) })
    .expect(200);

  const first = await get('/gallery');
  const second = await get(`/gallery?cursor=${first.cursor}`);
  expect(first.artworks).toHaveLength(30);
  expect(second.cursor).toBeUndefined();
  expect(slugsOf([...first.artworks, ...second.artworks])).toEqual(
    slugsOf(all.filter(({ status }) => status === 'live')),
  );
  await shop.api.get(`/api/gallery?cursor=${randomUUID()}`).expect(400);
});

test("the owner's list comes in pages, and a page can be reordered by itself", async () => {
  const list = async (query = {}) =>
    (await owner.get('/api/admin/gallery').query(query).expect(200)).body;
  const idsOf = ({ artworks }) => artworks.map(({ id }) => id);
  const [a, b, ...rest] = idsOf(await list());
  const first = await list({ limit: 2 });
  expect(idsOf(first)).toEqual([a, b]);
  expect(idsOf(await list({ limit: 200, cursor: first.cursor }))).toEqual(rest);
  await owner
    .put('/api/admin/gallery/order')
    .send({ ids: [b, a], othersLast: true })
    .expect(200);
  expect(idsOf(await list())).toEqual([b, a, ...rest]);
});
