// The program that is recorded when a release is pinned. It uses every route in docs/api.md, and
// leaves a lived-in shop to back up. Tests replay the recordings, and never run this file.
import { BACKUP, type Driver, type Settings } from './driver.ts';
import { type Call, type Json, ownId, type Recorder } from './record.ts';

const FIRST_LOGIN = { email: 'first@example.com', password: 'first password', answer: 'Mould' };
const LOGIN = { email: 'keeper@example.com', password: 'second password', answer: 'Old cheese' };
const PUBLIC_URL = 'http://shop.example';
const ADDRESS = {
  street: '13 Oubliette Lane',
  street2: 'Cell 4',
  city: 'Sampleton',
  state: 'MA',
  zip: '02138',
  country: 'US',
};
const KEPT_CART = ownId(1);
const NO_SUCH_ID = ownId(999);
const ALL_TIME = { from: '2000-01-01', to: '2999-12-31' };

function liveSettings({ square, usps }: Driver): Settings {
  return {
    ...square.env,
    ...usps.env,
    PUBLIC_URL,
    // Only real sales are in the tax and parcel files. SQUARE_BASE_URL still names the fake.
    SQUARE_ENVIRONMENT: 'production',
    USPS_CHECK_ADDRESSES: 'true',
    PICTURE_SOURCES: square.url,
    HOLD_MINUTES: '60',
    RATE_LIMITS: 'off',
  };
}

/** Calls under `/api/admin`, with the owner's cookie. */
function asOwner(call: Call): Call {
  return (request, options) =>
    call(request.replace(' ', ' /api/admin'), { as: 'owner', ...options });
}

async function signIn(call: Call, { answer, email, password }: typeof LOGIN, headers?: Settings) {
  await call('POST /api/auth/check-secret-answer', { as: 'owner', headers, body: { answer } });
  await call('POST /api/auth/login', { as: 'owner', body: { email, password } });
}

/** The shop's first day: play money, an API key and rate limits. */
async function tryTheDemo({ step, call }: Recorder) {
  await step({ command: ['--help'] });
  await step({ command: ['--version'] });
  await step({
    start: {
      PUBLIC_URL,
      OWNER_EMAIL: FIRST_LOGIN.email,
      OWNER_NAME: 'Sample Keeper',
      OWNER_PASSWORD: FIRST_LOGIN.password,
      SECRET_ANSWER: FIRST_LOGIN.answer,
      PUBLIC_API_KEY: 'sample-key',
      RATE_LIMITS: 'on',
    },
  });
  await step({ command: ['doctor'] });
  const admin = asOwner(call);
  const headers = { 'x-api-key': 'sample-key' };
  await call('GET /api/health');
  await call('GET /square/getSquareItems', { status: 401 });
  await call('GET /api/auth/me');
  await call('GET /api/admin/orders', { status: 401 });
  await call('POST /api/auth/login', { body: FIRST_LOGIN, status: 403 });
  await call('POST /auth/check-secret-answer', { headers, body: { answer: 'Roses' } });
  await signIn(call, FIRST_LOGIN, headers);
  await call('GET /api/auth/me', { as: 'owner' });

  const body = { name: 'Trial Badge', status: 'live', variants: [{ price: '1' }] };
  const badge = await admin('POST /products', { body, status: 201 });
  const { orderToken } = await call('POST /square/create-checkout', {
    headers,
    body: { itemId: badge.id, quantity: 1, shippingAddress: ADDRESS },
  });
  const pay = `POST /api/demo/orders/${orderToken}/pay`;
  await call(pay, { status: 403 });
  await call(pay, { as: 'owner', body: { name: 'Demo Buyer', email: 'demo@example.com' } });
  await admin('POST /products/status', { body: { ids: [badge.id], status: 'archived' } });

  // A refused question counts towards the limit too, and leaves nothing behind.
  const tooMany = { body: { question: '' }, times: 31, status: 429 };
  await call('POST /api/faq', { ...tooMany, varies: ['retryAfter', 'error'] });
}

async function changeLogin({ call }: Recorder) {
  const admin = asOwner(call);
  const currentPassword = FIRST_LOGIN.password;
  const { email, answer, password } = LOGIN;
  await admin('PUT /account/email', { body: { currentPassword, email } });
  await admin('PUT /account/secret', {
    body: { currentPassword, question: 'What reeks?', answer },
  });
  await admin('PUT /account/password', { body: { currentPassword, newPassword: password } });
  await admin('DELETE /account/sessions');
  await call('POST /auth/check-secret-answer', { as: 'owner', body: { answer } });
  await call('POST /api/auth/login', { as: 'owner', body: FIRST_LOGIN, status: 401 });
  await call('POST /api/auth/login', { as: 'owner', body: { email, password } });
}

async function stockTheShop({ step, call }: Recorder) {
  const admin = asOwner(call);
  const upload = (kind: string, name: string) =>
    admin(`POST /media/${kind}`, { file: `files/${name}`, status: 201 });
  const red = await upload('pictures', 'red.png');
  const green = await upload('pictures', 'green.png');
  const sound = await upload('sounds', 'silence.wav');
  await call(`GET ${red.url}`, { varies: ['sha256'] });
  await call(`GET ${sound.url}`);

  const create = (what: string, body: object) => admin(`POST /${what}`, { body, status: 201 });
  const pins = await create('categories', { name: 'Pins' });
  const relics = await create('categories', { name: 'Relics', isOpen: false });
  await admin(`PATCH /categories/${pins.id}`, { body: { imageUrl: green.url } });
  await admin('POST /categories/order', { body: { ids: [relics.id, pins.id] } });

  const pin = await create('products', {
    name: 'Mimic Pin',
    description: 'It bites.\n“Naïve” buyers beware 🐉',
    status: 'live',
    categoryIds: [pins.id],
    pictures: [
      { url: red.url, alt: 'A red square' },
      { url: green.url, alt: '' },
    ],
    maxPerPurchase: '5',
    width: '1.25',
    height: '2',
    weight: '0.3',
    saleStartsAt: { date: '2001-01-01', time: '09:30' },
    saleEndsAt: { date: '2999-01-01', time: '' },
    variants: [
      { name: 'Brass', sku: 'PIN-B', price: '12', salePrice: '9.50', tracked: true, stock: '20' },
      { name: 'Silver', sku: 'PIN-S', price: '15.25', tracked: true, stock: '3' },
    ],
  });
  const { form } = await admin(`GET /products/${pin.id}`);
  await admin(`PUT /products/${pin.id}`, { body: { ...form, weight: '0.4', opened: form } });
  const drop = await create('products', {
    name: 'Far Future Scroll',
    status: 'live',
    mature: true,
    packageType: 'tube',
    paymentLink: 'https://preorders.example/scroll',
    releaseAt: { date: '2999-06-01', time: '18:00' },
    variants: [{ price: '30' }],
  });
  const copy = await admin(`POST /products/${drop.id}/duplicate`, { status: 201 });
  await admin('POST /products/order', { body: { ids: [pin.id, drop.id, copy.id] } });
  await admin('POST /products', { body: { name: '', variants: [{ price: 'x' }] }, status: 400 });

  await step({ command: ['import', 'files/sheet.csv', '--dry-run', '--no-images', '--json'] });
  await admin('POST /import/preview', { file: 'files/sheet.csv' });
  await admin('POST /import', { file: 'files/sheet.csv' });

  await step({ squareItem: { name: 'Till Magnet', category: 'Magnets', price: 650, stock: 9 } });
  const event = { event_id: 'sample-event', type: 'catalog.version.updated' };
  await call('POST /api/webhooks/square', { body: event, status: 403 });
  await call('POST /api/webhooks/square', { body: event, signed: true });
  const hasCopied = ({ copied, failed }: Json) => copied + failed === 1;
  await admin('GET /import/pictures', { until: hasCopied });
  // The new attempt may or may not be over by the time of this reply.
  await admin('POST /import/pictures/retry', {
    varies: ['body'],
    keep: (progress) => ({ ...progress, failures: undefined }),
  });
  await admin('GET /import/pictures', { until: hasCopied });
  const magnet = await call('GET /api/products/till-magnet', { until: ({ stock }) => stock === 9 });

  await admin('GET /categories');
  await admin('GET /products');
  await admin('GET /products', { query: { status: 'live', q: 'PIN-S' } });
  await admin('GET /import/products.csv');
  return { red, green, sound, pins, pin, drop, magnet };
}

type Stock = Awaited<ReturnType<typeof stockTheShop>>;

async function saveSettings({ call }: Recorder, { red, green, sound, pins }: Stock) {
  const admin = asOwner(call);
  const numbered = (count: number, make: (number: number) => object) =>
    Array.from({ length: count }, (_, place) => make(place + 1));
  const pages = {
    shop: {
      title: 'The Sample Dungeon',
      artistName: 'Sample Artist',
      timeZone: 'America/Chicago',
      ageGate: false,
      ageGateExit: 'https://exit.example/',
    },
    about: {
      aboutPicture: green.url,
      aboutLinks: numbered(4, (n) => ({ label: `Link ${n}`, url: `https://links.example/${n}` })),
    },
    faq: { fixedQuestions: numbered(5, (n) => ({ question: `Why ${n}?`, answer: 'Because.' })) },
    props: {
      ivBagPicture: red.url,
      bandagePicture: null,
      bandageTrack: sound.url,
      meltdownPictures: [green.url],
      meltdownClip: null,
    },
    policies: { shippingPolicy: 'By bat.', refundPolicy: 'Ask nicely.' },
    shipping: {
      rateTable: {
        mailer: { first: '4', further: '0.50' },
        box: { first: '6', further: '1' },
        tube: { first: '9', further: '2' },
      },
      freeShipping: { isOn: true, from: '200' },
      letterRate: { isOn: true, cost: '1.10', maxOunces: '1', categoryId: pins.id },
    },
    tax: { taxRates: [{ state: 'MA', percent: '6.25' }] },
  };
  for (const [page, body] of Object.entries(pages)) {
    // Each reply holds every setting. One whole copy, below, is enough.
    const keep = (reply: Json) => ({
      ...reply,
      settings: Object.fromEntries(Object.keys(body).map((key) => [key, reply.settings[key]])),
    });
    await admin(`PUT /settings/${page}`, { body, keep });
  }
  await admin('GET /settings');
  await admin('PUT /about', { body: { text: 'I draw.\n\nIn a cellar.', person: 'Sample Artist' } });
  for (const page of ['about', 'policies', 'site', 'clock']) await call(`GET /api/${page}`);
}

async function hangTheGallery({ call }: Recorder, { red, green, pin }: Stock) {
  const admin = asOwner(call);
  const hang = (title: string, { mediaId }: Json) =>
    admin('POST /gallery', { body: { title, mediaId }, status: 201 });
  const study = await hang('Study in Red', red);
  const sketch = await hang('Green Sketch', green);
  const mistake = await hang('Mistake', green);
  await admin(`PUT /gallery/${study.id}`, {
    body: {
      title: 'Study in Red',
      description: 'Mostly red.',
      alt: 'A red field',
      tags: ['red', 'still life'],
      status: 'live',
      featured: true,
      mature: false,
      productIds: [pin.id],
    },
  });
  await admin(`DELETE /gallery/${mistake.id}`);
  await admin('PUT /gallery/order', { body: { ids: [study.id, sketch.id] } });
  await admin('GET /gallery');
  await call('GET /api/gallery');
  await call('GET /api/gallery', { query: { tag: 'red', product: pin.id } });
  await call(`GET /api/gallery/${study.slug}`);
  await call('GET /api/showcase');
  await call('GET /api/search-index');
}

/** Sends to a socket, or only listens, and resolves to the next message of this type. */
async function hear({ step }: Recorder, socket: string, type: string, send?: object) {
  if (send) await step({ socket, send });
  return step({ listen: socket }, { until: (message) => message.type === type });
}

async function askAndReport(recorder: Recorder) {
  const { step, call } = recorder;
  const admin = asOwner(call);
  await hear(recorder, 'fan', 'pong', { ping: true });
  await hear(recorder, 'fan', 'error', { dance: true });
  await hear(recorder, 'fan', 'denied', { subscribe: 'faq-admin' });
  await hear(recorder, 'fan', 'ready', { subscribe: 'faq' });
  await hear(recorder, 'owner', 'ready', { subscribe: 'faq-admin' });

  const ask = (question: string) => call('POST /api/faq', { body: { question }, status: 201 });
  const rude = await ask('Is this spam?');
  await hear(recorder, 'owner', 'upsert');
  await admin(`DELETE /faq/${rude.id}`);
  await hear(recorder, 'owner', 'delete');
  const kind = await ask('Do the pins bite?');
  await admin(`PATCH /faq/${kind.id}`, { body: { answer: 'Only on Tuesdays.' } });
  await hear(recorder, 'fan', 'upsert');
  await step({ socket: 'fan', send: { unsubscribe: 'faq' } });
  await hear(recorder, 'fan', 'pong', { ping: true });
  await ask('Where is the exit?');
  await call('GET /api/faq');
  await admin('GET /faq');

  const file = 'files/screenshot.png';
  const { url } = await call('POST /api/issues/screenshots', { file, status: 201 });
  const report = (prefix: string, body: object) =>
    call(`POST ${prefix}/issues/report-issue`, { body });
  await report('/api', { name: 'Sample Fan', issue: 'All is blue.', screenshots: [url] });
  const fixed = await report('', { issue: 'A torch is out.' });
  const spam = await report('', { issue: 'Buy my potions.' });
  await admin(`PATCH /reports/${fixed.id}`, { body: { done: true } });
  await admin(`DELETE /reports/${spam.id}`);
  await admin('GET /reports');
  await call(`GET ${url}`, { as: 'owner' });
}

/** The routes that answer both with and without `/api`. Leaves a cancelled and a pending order. */
async function goShopping({ call }: Recorder, stock: Stock, prefix: string, cartId: string) {
  const shop: Call = (request, options) => call(request.replace(' ', ` ${prefix}`), options);
  const { pin, magnet } = stock;
  const brass = pin.variants[0].id;
  await shop('GET /square/getSquareCategories');
  await shop('GET /square/getSquareItems', { query: { category: 'pins' } });
  await shop('GET /getProduct', { query: { productId: magnet.id } });

  const { token } = await shop('POST /auth/generateToken');
  const headers = { authorization: `Bearer ${token}` };
  const line = { cartId, productId: brass };
  const items = [
    { product: brass, quantity: 2 },
    { product: magnet.variants[0].id, quantity: 1 },
  ];
  await shop('POST /addToCart', { headers, body: { ...line, quantity: 3 } });
  await shop('POST /reduceItemQuantity', { body: line });
  await shop('POST /removeFromCart', { body: line });
  await shop('POST /saveCartToFirestore', { body: { cartId, items } });
  await shop('GET /getCart', { query: { cartId } });
  await shop('DELETE /deleteCartFromFirestore', { body: { cartId } });

  const one = { itemId: pin.id, quantity: 1 };
  await shop('POST /shipping/calculateShippingRate', { body: { ...one, addressTo: ADDRESS } });
  const { shippingCost } = await shop('POST /calculateUSPSRate', {
    body: { items, addressTo: ADDRESS },
  });
  await shop('POST /square/create-checkout', { body: { ...one, cartId } });
  const body = { cartId, items, shippingAddress: ADDRESS, shippingCost, subtotal: 2550 };
  const checkout = await shop('POST /squareCheckout', { body });
  await shop('POST /squareCheckout', { body });
  return checkout;
}

async function makeMistakes({ step, call }: Recorder, { pin, drop }: Stock) {
  const refused = (status: number, body: object) =>
    call('POST /api/square/create-checkout', { body, status });
  const one = { itemId: pin.id, quantity: 1, shippingAddress: ADDRESS };
  await refused(400, { ...one, quantity: 0 });
  await refused(404, { ...one, itemId: NO_SUCH_ID });
  await refused(409, { ...one, quantity: 6 });
  await refused(409, { ...one, itemId: pin.variants[1].id, quantity: 4 });
  await refused(409, { ...one, itemId: drop.id });
  await refused(409, { ...one, subtotal: 1 });
  await refused(409, { ...one, shippingCost: 1 });
  await call('POST /api/addToCart', { body: {}, status: 401 });
  await call('POST /api/faq', { headers: { origin: 'http://other.example' }, status: 403 });
  await call('POST /api/issues/screenshots', { file: 'files/sheet.csv', status: 400 });
  await call('GET /api/nothing', { status: 404 });

  const request = 'GET /api/square/getSquareCategories';
  const { etag } = await step({ request });
  await step({ request, headers: { 'if-none-match': etag } });
}

async function fillOrders(recorder: Recorder, stock: Stock) {
  const { step, call } = recorder;
  const admin = asOwner(call);
  const [brass, silver] = stock.pin.variants.map(({ id }: Json) => id);

  async function pay({ paymentLink, orderToken }: Json, name: string, address?: object) {
    const email = `${name.toLowerCase().replace(' ', '.')}@example.com`;
    await step({ squarePayment: { link: paymentLink.url ?? paymentLink, name, email, address } });
    const until = ({ status }: Json) => status === 'paid';
    const { number } = await call(`GET /api/orders/${orderToken}`, { until });
    return { number, orderToken, path: `/orders/${number}` };
  }
  const buy = (itemId: string, quantity: number) =>
    call('POST /api/square/create-checkout', {
      body: { itemId, quantity, shippingAddress: ADDRESS },
    });
  async function refund(path: string, id: string, quantity: number, more: object) {
    const { lines } = await admin(`GET ${path}`);
    const body = { id, lines: [{ id: lines[0].id, quantity }], refundsSeen: 0, ...more };
    await admin(`POST ${path}/refunds`, { body });
  }

  const shipped = await pay(await goShopping(recorder, stock, '', ownId(2)), 'Shipped Buyer');
  const pending = await goShopping(recorder, stock, '/api', ownId(3));
  await call('GET /api/checkout/pending', { query: { cartId: ownId(3) } });
  await call('GET /api/checkout/pending', { query: { cartId: KEPT_CART } });
  await call(`GET /api/orders/${pending.orderToken}`);
  const items = [{ product: silver, quantity: 1 }];
  await call('POST /api/saveCartToFirestore', { body: { cartId: KEPT_CART, items } });

  await hear(recorder, 'watcher', 'ready', { subscribe: 'stock' });
  const held = await buy(silver, 1);
  await step({ listen: 'watcher' }, { until: ({ variant }) => variant?.id === silver });
  const refunded = await pay(held, 'Refunded Buyer');
  const moved = await pay(await buy(brass, 3), 'Moved Buyer', { zip: '02139' });
  const last = await pay(await buy(brass, 4), 'Last Buyer', { zip: '02140' });
  await admin('GET /orders', { query: { flagged: '1' } });
  await admin(`DELETE ${moved.path}/flags/address_changed`);

  await admin('GET /packing');
  await admin('GET /parcels');
  await admin('GET /parcels.csv', { query: { packageType: 'mailer' } });
  const trackingNumber = '9400 0000 0000 0000 0000 01';
  await admin(`PUT ${shipped.path}/shipment`, { body: { trackingNumber } });
  await refund(shipped.path, ownId(4), 1, { restock: true });
  await refund(refunded.path, ownId(5), 1, { postage: true });
  await admin(`POST ${refunded.path}/refunds`, {
    body: { id: ownId(6), postage: true, refundsSeen: 1 },
    status: 409,
  });
  await call(`GET /api/orders/${shipped.orderToken}`);
  await admin('GET /orders');
  await admin('GET /orders', { query: { status: 'paid', search: 'Moved' } });
  await admin('GET /taxes.csv', { query: ALL_TIME });
  await admin('GET /overview');
  // Which day has the sales depends on whether midnight has passed.
  await admin('GET /overview/sales', { query: { days: '7' }, varies: ['days'] });
  await admin('POST /overview/retry-jobs');
  return last;
}

/** Makes some lists longer than a page, and follows their cursors. */
async function turnPages(recorder: Recorder, { pin }: Stock) {
  const { call } = recorder;
  const admin = asOwner(call);
  async function turn(caller: Call, request: string, query = {}) {
    const { cursor } = await caller(request, { query, keep: ({ cursor }) => ({ cursor }) });
    if (!cursor) throw new Error(`${request} has only one page`);
    await caller(request, { query: { ...query, cursor } });
  }
  const add = (caller: Call, request: string, body: object, times: number, status = 201) =>
    caller(request, { body, times, status, keep: () => ({}) });

  await turn(call, 'GET /api/square/getSquareItems', { limit: '2' });
  await add(call, 'POST /api/faq', { question: 'Again?' }, 9);
  await turn(admin, 'GET /faq');
  await add(call, 'POST /api/issues/report-issue', { issue: 'Again.' }, 19, 200);
  await turn(admin, 'GET /reports');
  await add(admin, 'POST /products', { name: 'Again', variants: [{ price: '1' }] }, 46);
  await turn(admin, 'GET /products');

  await admin('POST /products/status', { body: { ids: [pin.id], status: 'draft' } });
  await hear(recorder, 'watcher', 'delete');
  await hear(recorder, 'watcher', 'resync');
}

export async function useEverything(recorder: Recorder, driver: Driver) {
  const { step, call } = recorder;
  const admin = asOwner(call);
  await tryTheDemo(recorder);
  await step({ start: liveSettings(driver) });
  await changeLogin(recorder);
  const stock = await stockTheShop(recorder);
  await saveSettings(recorder, stock);
  await hangTheGallery(recorder, stock);
  await askAndReport(recorder);
  await makeMistakes(recorder, stock);
  const last = await fillOrders(recorder, stock);
  await step({ uspsKnowsNoAddress: true });
  const addressTo = { ...ADDRESS, street: '0 Nowhere Road' };
  const one = { itemId: stock.magnet.id, quantity: 1 };
  await call('POST /api/calculateUSPSRate', { body: { ...one, addressTo } });
  await call('POST /api/square/create-checkout', {
    body: { ...one, shippingAddress: addressTo },
    status: 400,
  });
  await step({ command: ['sync'], settings: liveSettings(driver) });

  // Square cannot be told of this parcel, so the backup holds a job that is still to be done.
  await step({ squareDown: true });
  await admin(`PUT ${last.path}/shipment`, { body: { trackingNumber: 'SAMPLE0002' } });
  const body = { id: ownId(7), postage: true, refundsSeen: 0 };
  await admin(`POST ${last.path}/refunds`, { body, status: 502 });
  await step({ command: ['backup', BACKUP] });

  await turnPages(recorder, stock);
  await call('POST /api/auth/logout', { as: 'owner' });
  await hear(recorder, 'owner', 'denied');
  await step({ command: ['reset-owner'] });
}

/** Reads a restored shop. Square is down, so nothing moves, however old the backup has become. */
export async function readEverything({ step, call }: Recorder, driver: Driver) {
  const admin = asOwner(call);
  await step({ squareDown: true });
  await step({ start: liveSettings(driver) });
  await call('GET /api/getCart', { query: { cartId: KEPT_CART } });
  await call('GET /api/square/getSquareCategories');
  const { items } = await call('GET /api/square/getSquareItems');
  for (const { url } of items[0].images) await call(`GET ${url}`);
  for (const page of ['gallery', 'faq', 'about']) await call(`GET /api/${page}`);

  await signIn(call, LOGIN);
  const { settings } = await admin('GET /settings');
  await call(`GET ${settings.bandageTrack}`);
  for (const list of ['categories', 'gallery', 'faq']) await admin(`GET /${list}`);
  for (const status of ['live', 'draft', 'archived']) {
    const { products } = await admin('GET /products', { query: { status } });
    for (const { id } of products) await admin(`GET /products/${id}`);
  }
  for (const { screenshots } of (await admin('GET /reports')).reports) {
    for (const url of screenshots) await call(`GET ${url}`, { as: 'owner' });
  }
  for (const { number } of (await admin('GET /orders')).orders) {
    const { token, status } = await admin(`GET /orders/${number}`);
    if (status === 'shipped') await call(`GET /api/orders/${token}`);
  }
  await admin('GET /taxes.csv', { query: ALL_TIME });
}
