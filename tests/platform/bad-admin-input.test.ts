import { afterAll, beforeAll, expect, test } from 'vitest';
import { orderDesk, TRACKING } from '../support/orders.ts';
import { OWNER } from '../support/owner.ts';
import { productEditor } from '../support/product-editor.ts';
import { ask } from '../support/questions.ts';
import { fileReport, image } from '../support/screenshots.ts';
import { startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';

const shop = await startShop({ background: false });
const desk = await orderDesk(shop);
const { owner } = desk;
afterAll(() => shop.close());

const read = async (path: string) => (await owner.get(`/api/admin${path}`).expect(200)).body;

type Write = [method: 'post' | 'put' | 'patch', path: string, body: object];
let writes: Write[];

beforeAll(async () => {
  const buyer = shopper(shop);
  const { id } = await buyer.product('unbothered-slime');
  const { orderToken } = (await buyer.purchase(id, 2).expect(200)).body;
  await buyer.demoPay(orderToken).expect(200);
  await ask(shop, 'Why?');
  await fileReport(shop).expect(200);
  const upload = owner.post('/api/admin/media/pictures').attach('file', await image(), 'a.png');
  const { mediaId, url } = (await upload.expect(201)).body;

  const { form } = await read(`/products/${id}`);
  const [category] = (await read('/categories')).categories;
  const [artwork] = (await read('/gallery')).artworks;
  const { settings } = await read('/settings');
  const saved = (...names: string[]) => Object.fromEntries(names.map((n) => [n, settings[n]]));
  const rate = { first: '4', further: '1' };
  const typed = {
    ...form,
    pictures: [{ url, alt: '' }],
    releaseAt: { date: '2020-01-01', time: '10:00' },
  };
  const shelf = { name: 'Pins', imageUrl: url, isOpen: true, archived: false };

  const charm = await (await productEditor(shop)).create('Charm');
  const run = {
    id: charm.id,
    productId: charm.id,
    closesAt: '2090-01-01T00:00:00Z',
    shipsBy: '2090-02-01',
    goal: 1,
    cap: 2,
  };

  writes = [
    ['put', '/about', { text: 'Hello', person: 'Me' }],
    ['patch', `/faq/${(await read('/faq')).questions[0].id}`, { answer: 'Because' }],
    ['patch', `/reports/${(await read('/reports')).reports[0].id}`, { done: true }],
    ['put', '/orders/1001/shipment', { trackingNumber: TRACKING }],
    ['post', '/orders/1001/refunds', await desk.refundForm(1001, [1], { restock: true })],
    ['put', `/products/${id}`, { ...typed, opened: form }],
    ['post', '/products', typed],
    ['post', '/products/status', { ids: [id], status: 'live' }],
    ['post', '/products/order', { ids: [id] }],
    ['post', '/categories', shelf],
    ['patch', `/categories/${category.id}`, { ...shelf, name: 'Badges' }],
    ['post', '/categories/order', { ids: [category.id] }],
    ['post', '/gallery', { mediaId, title: 'Mimic' }],
    ['put', `/gallery/${artwork.id}`, { ...artwork, picture: undefined, mediaId }],
    ['put', '/gallery/order', { ids: [artwork.id] }],
    ['put', '/settings/shop', saved('title', 'artistName', 'timeZone', 'ageGate', 'ageGateExit')],
    ['put', '/settings/about', { aboutPicture: url, ...saved('aboutLinks') }],
    ['put', '/settings/faq', saved('fixedQuestions')],
    ['put', '/settings/policies', saved('shippingPolicy', 'refundPolicy')],
    ['put', '/settings/tax', { taxRates: [{ state: 'MA', percent: '6.25' }] }],
    [
      'put',
      '/settings/props',
      {
        ...saved('ivBagPicture', 'bandagePicture', 'bandageTrack', 'meltdownClip'),
        meltdownPictures: [url],
      },
    ],
    [
      'put',
      '/settings/shipping',
      {
        rateTable: { mailer: rate, box: rate, tube: rate },
        freeShipping: { isOn: true, from: '50' },
        letterRate: { isOn: true, cost: '1', maxOunces: '1', categoryId: category.id },
      },
    ],
    [
      'put',
      '/settings/fans',
      saved('offersAlerts', 'offersNews', 'postalAddress', 'fanMailsPerHour'),
    ],
    [
      'post',
      '/deals',
      {
        name: 'Trio',
        kind: 'bundle',
        quantity: 3,
        amount: 1000,
        categoryId: category.id,
        minSubtotal: 1,
        maxUses: 5,
        startsAt: '2020-01-01T00:00:00Z',
        code: '',
      },
    ],
    ['post', '/preorders', run],
    ['post', `/preorders/${run.id}/delay`, { shipsBy: '2091-01-01', reason: 'Snow' }],
    [
      'post',
      `/preorders/${run.id}/arrived`,
      { items: [{ product: charm.variants[0]!.id, quantity: 1 }] },
    ],
    ['post', '/events', { name: 'Con', items: [{ product: id, quantity: 1 }] }],
    ['put', `/newsletters/${run.id}`, { subject: 'Hi', body: 'News', productIds: [id] }],
    ['put', '/account/email', { currentPassword: OWNER.password, email: OWNER.email }],
  ];
});

const DEEP = '['.repeat(20_000) + ']'.repeat(20_000);
/** As JSON, since the deepest cannot be stringified. */
const ODD = ['null', '-1e99', '""', '"a\\u0000\\ud800"', '"99999999999"', '[{}]', DEEP];
const HOLE = 'the odd value goes here';

/** Every copy of `value` with one part replaced by `HOLE`, with that part's path. */
function* withHoles(value: unknown, path = ''): Generator<[string, unknown]> {
  yield [path, HOLE];
  if (typeof value !== 'object' || value === null) return;
  const children = Object.entries(value);
  for (const [key, child] of Array.isArray(value) ? children.slice(0, 1) : children) {
    for (const [where, holed] of withHoles(child, `${path}.${key}`)) {
      yield [where, Object.assign(structuredClone(value), { [key]: holed })];
    }
  }
}

test('no odd value in any field of a form gives a 5xx, then or afterwards', async () => {
  const failures: string[] = [];
  for (const [method, path, body] of writes) {
    const send = (json: string) => owner[method](`/api/admin${path}`).type('json').send(json);
    const good = await send(JSON.stringify(body));
    expect(good.status, `${path}: ${good.text}`).toBeLessThan(300);

    for (const [field, holed] of withHoles(body)) {
      for (const odd of ODD) {
        const { status } = await send(JSON.stringify(holed).replace(`"${HOLE}"`, odd));
        if (status >= 500) failures.push(`${method} ${path} ${field} = ${odd.slice(0, 20)}`);
      }
    }
  }
  expect(failures).toEqual([]);
  for (const page of ['/', '/shop/all', '/gallery', '/sitemap.xml', '/api/admin/overview']) {
    await owner.get(page).expect(200);
  }
}, 240_000);

test.each([
  ...['status', 'flagged', 'search', 'cursor'].map((name) => `/orders?${name}=@`),
  ...['status', 'q', 'cursor'].map((name) => `/products?${name}=@`),
  ...['/orders/@', '/products/@', '/screenshots/@', '/faq?cursor=@', '/reports?cursor=@&done=@'],
  ...['/packing?numbers=@', '/parcels.csv?packageType=@', '/taxes.csv?from=@&to=@'],
  '/overview/sales?days=@',
])('no odd value in get %s gives a 5xx', async (path) => {
  const odd = ['', '0', '%00', '%E0%A4%A', '99999999999', '0000-00-00', '%27%5C:*!(', '%CC%81'];
  for (const value of odd) {
    const { status } = await owner.get(`/api/admin${path.replaceAll('@', value)}`);
    expect(status, value).toBeLessThan(500);
  }
});
