import { afterAll, beforeAll, expect, test } from 'vitest';
import { databaseOn, openPool } from '../../db/connection.ts';
import { migrate } from '../../db/migrate.ts';
import { migrations } from '../../db/migration-log.ts';
import { emptySchema, migrateTo } from '../../server/features/backups/schema.ts';
import { hangArtwork } from '../support/artworks.ts';
import { createDatabase } from '../support/database.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { saveForm } from '../support/settings.ts';
import { type Shop, startShop } from '../support/shop.ts';

const OLD = '*** SALE *** 2*3*4 ’\n- _not_ a list';

let database: Awaited<ReturnType<typeof createDatabase>>;
let shop: Shop;
let owner: ProductEditor;

/** A shop whose every text was stored by release 9151aad. Each is different, to need its own record. */
beforeAll(async () => {
  database = await createDatabase();
  const pool = openPool(database.url, 2, () => {});
  const client = await pool.connect();
  const [{ row }] = (await client.query('select to_json(owner) as row from owner')).rows;
  await emptySchema(client);
  await migrateTo(client, migrations()[2]!.folderMillis);
  const inserts = {
    'owner select * from json_populate_record(null::owner, $1)': row,
    "products (source, slug, name, description) values ('shop', 'old', 'Old', $1)": `${OLD} 1`,
    'variants (product_id, price) select id, $1 from products': 500,
    "artworks (source, slug, title, url, width, height, description) values ('shop', 'old', 'Old', '/a.svg', 1, 1, $1)": `${OLD} 2`,
    "about (text, person) values ($1, '')": `${OLD} 3`,
    "questions (question, answer) values ('Why?', $1)": `${OLD} 4`,
    "settings values ('refundPolicy', $1)": JSON.stringify(`${OLD} 5`),
    "settings values ('fixedQuestions', $1)": JSON.stringify([
      { question: 'Why?', answer: `${OLD} 6` },
    ]),
  };
  for (const [insert, value] of Object.entries(inserts))
    await client.query(`insert into ${insert}`, [value]);
  client.release();
  await migrate(databaseOn(pool));
  await pool.end();
  shop = await startShop({ env: { DATABASE_URL: database.url }, background: false });
  owner = await productEditor(shop);
});
afterAll(async () => {
  await shop.close();
  await database.drop();
});

const read = async (path: string) => (await shop.api.get(`/api${path}`).expect(200)).text;

test.each(['/products/old', '/gallery/old', '/about', '/faq', '/policies', '/site'])(
  'what the release stored for %s is still shown as typed',
  async (path) => {
    expect(await read(path)).toContain('*** SALE ***');
    expect(await read(path)).not.toContain('Html');
  },
);

test('what she writes now is formatted, wherever it goes', async () => {
  const text = 'A **bold** one';
  await owner.create('New', {}, { description: text });
  await hangArtwork(owner.api, { title: 'New', description: text });
  await owner.api.put('/api/admin/about').send({ text }).expect(200);
  const { id } = (await shop.api.post('/api/faq').send({ question: 'How?' })).body;
  await owner.api.patch(`/api/admin/faq/${id}`).send({ answer: text }).expect(200);
  await saveForm(owner.api, 'policies', { shippingPolicy: text, refundPolicy: text }).expect(200);
  await saveForm(owner.api, 'faq', { fixedQuestions: [{ question: 'How?', answer: text }] });
  for (const path of ['/products/new', '/gallery/new', '/about', '/faq', '/policies', '/site']) {
    expect(await read(path)).toContain('Html":"<p>A <strong>bold</strong> one</p>');
  }
  expect((await shop.api.get('/shop/all/new')).text).toContain(
    'og:description" content="A bold one"',
  );
});

test.each([
  ['*a*\nb\n\n- c', '<p><em>a</em><br>\nb</p>\n<ul>\n<li>c</li>\n</ul>'],
  [
    '[a](/shop) https://b.example',
    '<p><a href="/shop">a</a> <a href="https://b.example">https://b.example</a></p>',
  ],
  ['*<img src=x onerror=alert(1)>*', '<p><em>&lt;img src=x onerror=alert(1)&gt;</em></p>'],
  [
    '[a](javascript:alert(1)) [b](JaVa&#115;cript:1) [c](data:text/html,x)',
    '<p>[a](javascript:alert(1)) [b](JaVa&amp;#115;cript:1) [c](data:text/html,x)</p>',
  ],
  ['# *1* fan', '<p># <em>1</em> fan</p>'],
])('%j', async (text, html) => {
  expect((await owner.api.put('/api/admin/about').send({ text })).body.textHtml.trim()).toBe(html);
});
