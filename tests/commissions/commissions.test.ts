import { randomUUID } from 'node:crypto';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { markAsSeen, SEEN_HEADER } from '../../server/rules/seen.ts';
import { flatPicture, hangArtwork } from '../support/artworks.ts';
import { CLIENT, commissionDesk } from '../support/commissions.ts';
import { FAN_SETTINGS, pathIn } from '../support/launches.ts';
import { deliver } from '../support/mail.ts';
import { orderDesk } from '../support/orders.ts';
import { saveForm } from '../support/settings.ts';
import { startSmtp } from '../support/smtp.ts';
import { startSquareShop } from '../support/square-shop.ts';

const smtp = await startSmtp();
const shop = await startSquareShop({ env: { ...smtp.env, SQUARE_ENVIRONMENT: 'production' } });
afterAll(() => shop.close().finally(smtp.close));
const { api, square } = shop;
const { owner, offer, ask, request, upload } = await commissionDesk(shop);
const orders = await orderDesk(shop);

const codeOf = async (call: PromiseLike<{ body: { code: string } }>) => (await call).body.code;
const listed = async (id: string) =>
  (await api.get('/api/offerings')).body.offerings.find((one) => one.id === id);
const lapse = (number: number) =>
  shop.sql(`update commissions set lapses_at = now() where number = $1`, number);

test('commissions show nowhere but while she has an offering', async () => {
  async function shown() {
    const { menu } = (await api.get('/api/site')).body;
    const sitemap = (await api.get('/sitemap.xml')).text;
    const isLinked = menu.some(({ to }) => to === '/commissions');
    return [(await api.get('/commissions')).status, isLinked, sitemap.includes('/commissions')];
  }
  expect(await shown()).toEqual([404, false, false]);
  const [live, draft] = [await hangArtwork(owner), await hangArtwork(owner, { status: 'draft' })];
  const id = await offer({ artworkIds: [draft.id, live.id] });
  expect(await shown()).toEqual([200, true, true]);
  const offering = await listed(id);
  expect(offering).toMatchObject({ status: 'open', examples: [{ id: live.id }] });
  expect(JSON.stringify(offering)).not.toContain(draft.id);
  await owner.delete(`/api/admin/offerings/${id}`).expect(200);
  expect(await shown()).toEqual([404, false, false]);
  await ask(id).expect(404);
});

test('a request keeps the terms as they stood, is stored once, and mails nothing that was typed', async () => {
  const form = { name: 'Bust', price: 1, terms: 'Old', options: [{ name: 'Hat', amount: 500 }] };
  const id = await offer(form);
  const { termsVersion } = await listed(id);
  const email = 'stranger@example.com';
  const sent = { id: randomUUID(), email, name: 'Buy\r\npills', termsVersion, options: ['Hat'] };
  const made = await request(id, sent);
  expect((await request(id, sent)).token).toBe(made.token);
  expect(await codeOf(ask(id, { id: sent.id }))).toBe('ID_TAKEN');

  const save = (more: object) => owner.put(`/api/admin/offerings/${id}`).send({ ...form, ...more });
  await save({ terms: 'New' }).expect(200);
  expect(await made.read()).toMatchObject({ terms: 'Old', options: form.options, turn: 'owner' });
  expect(await codeOf(ask(id, { termsVersion }))).toBe('TERMS_CHANGED');
  for (const bad of [{ acceptsTerms: false }, { options: ['Cape'] }, { brief: 'x'.repeat(5001) }]) {
    expect(Object.keys((await ask(id, bad).expect(400)).body.fields)).toEqual(Object.keys(bad));
  }
  for (const shut of [{ isOpen: false }, { opensAt: '2990-01-01T00:00:00Z' }]) {
    await save(shut).expect(200);
    expect(await codeOf(ask(id))).toBe('NO_SLOT');
  }

  await save({ opensAt: '2020-01-01T00:00:00Z' }).expect(200);
  for (let count = 0; count < 6; count++) await request(id, { email });
  await deliver(shop);
  expect(smtp.to(email)).toHaveLength(5);
  expect(smtp.to(email)[0]!.text).toContain(`/commissions/${made.token}`);
  expect(smtp.to(email)[0]!.raw).not.toMatch(/pills|lich/);

  expect((await made.hers('cancel').expect(200)).body.status).toBe('declined');
  expect(await codeOf(made.quote(100, 0))).toBe('WRONG_STAGE');
});

test('a final is reachable only while it is paid for, and its download is on the record', async () => {
  const work = await request(await offer(), { isPrivate: true });
  expect(await codeOf(work.theirs('pay'))).toBe('NOTHING_DUE');
  await work.quote(10_000, 10_001).expect(400);
  await work.quote(10_000, 9950).expect(400);
  await work.quote(10_000, 4000).expect(200);
  expect(await codeOf(work.theirs('pay', { amount: 3000 }))).toBe('PRICE_CHANGED');
  const deposit = await work.pay();
  expect(await work.sums()).toEqual(['working', 10_000, 4000, 6000]);
  await work.theirs('pay').expect(409);
  expect(await codeOf(work.quote(3000, 0))).toBe('BELOW_PAID');

  const art = await flatPicture('#639', 1000, 600);
  const fileId = await work.deliver('lich.png', art);
  const fetchFinal = () => api.get(`/api/commissions/${work.token}/files/${fileId}`).buffer();
  const toGallery = () => work.hers('gallery', { title: 'Lich' });
  const { timeline, files } = await work.read();
  const preview = await api.get(timeline.at(-1)!.pictures[0]!.url).expect(200);
  expect([files, (await sharp(preview.body).metadata()).width]).toEqual([[], 500]);
  await fetchFinal().expect(404);
  await api.get(`/api/messages/${work.token}/pictures/${fileId}`).expect(404);
  await api
    .post(`/api/messages/${work.token}`)
    .send({ pictureIds: [fileId] })
    .expect(400);
  expect(await codeOf(toGallery())).toBe('WRONG_STAGE');

  const balance = await work.pay();
  expect(await work.sums()).toEqual(['complete', 10_000, 10_000, 0]);
  for (let twice = 0; twice < 2; twice++) {
    expect((await fetchFinal().responseType('blob').expect(200)).body).toEqual(art);
  }
  expect((await work.open()).timeline.map(({ event }) => event.type).join()).toBe(
    'requested,quoted,paid,delivered,paid,downloaded',
  );
  await deliver(shop);
  const receipt = smtp.inbox.find(({ subject }) => subject.endsWith(`order #${deposit.number}`))!;
  expect(receipt.recipients).toEqual([CLIENT.email]);
  expect(receipt.text).toContain(work.token);
  expect(JSON.stringify(deposit)).not.toContain(work.token);

  expect(await codeOf(toGallery())).toBe('KEPT_PRIVATE');
  await api.patch(`/api/commissions/${work.token}`).send({ isPrivate: false }).expect(200);
  await Promise.all([toGallery().expect(200), toGallery().expect(200)]);
  const { artworks } = (await api.get('/api/gallery')).body;
  expect(artworks.filter(({ title }) => title === 'Lich')).toHaveLength(1);

  // More work takes back nothing that was paid for, but a chargeback and a refund do.
  await work.quote(12_000, 0).expect(200);
  await fetchFinal().expect(200);
  square.dispute(balance.payment);
  await shop.chore('follow_paid_orders');
  await fetchFinal().expect(404);
  await owner.delete(`${orders.path(balance.number)}/flags/disputed`).expect(200);
  await fetchFinal().expect(404);
  await work.hers('deliver', { fileIds: [fileId] }).expect(200);
  await fetchFinal().expect(200);
  expect((await work.refund(1000)).status).toBe(200);
  await fetchFinal().expect(404);
  expect(await work.sums()).toEqual(['delivered', 12_000, 9000, 3000]);
});

test('a lost chargeback is no longer paid, and one that is decided locks nothing by itself', async () => {
  const work = await request(await offer());
  await work.quote(6000, 2000).expect(200);
  const deposit = await work.pay();
  const file = `/api/commissions/${work.token}/files/${await work.deliver()}`;
  const balance = await work.pay();
  square.dispute(deposit.payment, 'WON');
  square.dispute(balance.payment, 'LOST');
  await shop.chore('follow_paid_orders');
  expect(await work.sums()).toEqual(['delivered', 6000, 2000, 4000]);
  expect((await work.open()).refundable).toBe(2000);
  await shop.api.get(file).expect(404);
  await work.pay();
  await shop.api.get(file).expect(200);
});

test('a physical piece is taxed by its state, and becomes a parcel with its balance', async () => {
  await saveForm(owner, 'tax', { taxRates: [{ state: 'MA', percent: '10' }] }).expect(200);
  const id = await offer();
  const parcel = { postage: 900, packageType: 'tube', ounces: 12 };
  const payer = {
    address: { street: '1 Easel Way', city: 'Salem', state: 'MA', zip: '01970', country: 'US' },
  };
  const work = await request(id);
  await work.quote(10_000, 5000, { parcel }).expect(200);
  expect(await work.pay({ state: 'MA' })).toMatchObject({ total: 5500, needsParcel: false });
  await work.hers('deliver', { fileIds: [] }).expect(200);
  const { number, total } = await work.pay({ state: 'MA' }, payer);
  expect([total, await work.sums()]).toEqual([6400, ['complete', 10_000, 10_000, 0]]);
  expect(await orders.read(number)).toMatchObject({
    flags: [],
    buyerEmail: CLIENT.email,
    shipTo: payer.address,
  });
  await orders.ship(number).expect(200);
  expect((await work.open()).payments[1]!.trackingNumbers).toHaveLength(1);
  const lines = (await orders.read(number)).lines.map(({ id }) => ({ id, quantity: 1 }));
  const again = await owner
    .post(`${orders.path(number)}/replacement`)
    .send({ id: randomUUID(), lines });
  expect(again.body).not.toHaveProperty('error');
  expect(await work.sums()).toEqual(['complete', 10_000, 10_000, 0]);

  // Paid in advance, it still has to be told where to go.
  const prepaid = await request(id);
  await prepaid.quote(5000, 5000, { parcel: { ...parcel, postage: 0 } }).expect(200);
  await prepaid.pay();
  await prepaid.hers('deliver', { fileIds: [] }).expect(200);
  const { orderToken } = (await prepaid.theirs('pay').expect(200)).body;
  const claim = { ...CLIENT, shippingAddress: payer.address };
  const claimed = await api.post(`/api/orders/${orderToken}/claim`).send(claim).expect(200);
  expect(await orders.isToShip(claimed.body.number)).toBe(true);
  expect((await prepaid.read()).status).toBe('complete');
  await saveForm(owner, 'tax', { taxRates: [] }).expect(200);
});

test("with Square's taxes, a piece that ships pays what her own products do", async () => {
  const home = { administrative_district_level_1: 'NY' };
  Object.assign(square.state.account.locations[0]!, { address: home });
  await shop.offer({ taxes: [square.addTax(10)] });
  const [piece, drawing] = [await request(await offer()), await request(await offer())];
  const parcel = { postage: 900, packageType: 'tube', ounces: 12 };
  await piece.quote(10_000, 5000, { parcel }).expect(200);
  await drawing.quote(10_000, 5000).expect(200);
  expect([(await piece.open()).asksState, (await drawing.open()).asksState]).toEqual([true, false]);
  expect((await drawing.pay({ state: 'NY' })).total).toBe(5000);
  expect((await piece.pay({ state: 'NY' })).total).toBe(5500);
  await piece.hers('deliver', { fileIds: [] }).expect(200);
  const address = { street: '1 Easel Way', city: 'New York', state: 'NY', zip: '10001' };
  const { number, total } = await piece.pay({ state: 'NY' }, { address });
  expect([total, (await orders.read(number)).flags]).toEqual([6490, []]);

  // A client who names no state pays no tax, so an address that would have paid some is flagged.
  const untaxed = await request(await offer());
  await untaxed.quote(10_000, 5000, { parcel }).expect(200);
  await untaxed.pay();
  await untaxed.hers('deliver', { fileIds: [] }).expect(200);
  const paid = await untaxed.pay({}, { address });
  expect((await orders.read(paid.number)).flags).toEqual(['address_changed']);
});

test('after a cancellation she refunds any amount, once, across its payments', async () => {
  const work = await request(await offer());
  await work.quote(10_000, 3000).expect(200);
  const first = await work.pay();
  await work.quote(10_000, 5000).expect(200);
  const second = await work.pay();
  await work.theirs('cancel', { text: 'Rent' }).expect(200);
  const refund = { id: randomUUID(), amount: 3500, refundable: 5000 };
  await work.hers('refunds', refund).expect(200);
  await work.hers('refunds', refund).expect(200);
  expect(await codeOf(work.hers('refunds', { ...refund, id: randomUUID() }))).toBe(
    'REFUNDS_CHANGED',
  );
  const givenBack = ({ payment }) =>
    square.refunds.flatMap((one) => (one.payment_id === payment.id ? one.amount_money.amount : []));
  expect([givenBack(first), givenBack(second)]).toEqual([[1500], [2000]]);
  expect(await work.sums()).toEqual(['cancelled', 1500, 1500, 0]);
  expect((await work.refund(1501)).status).toBe(400);
  expect((await orders.refund(first.number, [1])).status).toBeLessThan(300);
  expect(givenBack(first)).toEqual([1500, 1500]);
});

test('of many quotes for the last slot one stands, and its lapse tells the fans who wait', async () => {
  await saveForm(owner, 'fans', FAN_SETTINGS).expect(200);
  const id = await offer({ name: 'Badge', slots: 1 });
  const all = await Promise.all(Array.from({ length: 8 }, () => request(id)));
  const replies = await Promise.all(all.map((one) => one.quote(4000, 2000)));
  expect(replies.map(({ body }) => body.status ?? body.code).sort()).toEqual([
    ...Array(7).fill('NO_SLOT'),
    'quoted',
  ]);
  expect(await codeOf(ask(id))).toBe('NO_SLOT');

  const email = 'patient@example.com';
  await api.post('/api/subscriptions').send({ email, offeringId: id }).expect(200);
  await deliver(shop);
  const token = pathIn(smtp.to(email)[0]!.text, '/subscribe/').split('/').at(-1);
  await api.post(`/api/subscriptions/${token}/confirm`).expect(200);
  expect((await owner.get('/api/admin/fans')).body.news).toBe(0);

  // A payment that is under way keeps the slot.
  const winner = all[replies.findIndex(({ ok }) => ok)]!;
  const { orderToken } = (await winner.theirs('pay').expect(200)).body;
  await lapse(winner.number);
  await deliver(shop);
  expect([(await listed(id)).status, smtp.to(email).length]).toEqual(['full', 1]);
  await shop.expire(orderToken);
  await deliver(shop);
  expect(await winner.sums()).toEqual(['lapsed', 0, 0, 0]);
  await winner.theirs('pay').expect(409);
  expect(
    smtp
      .to(email)
      .map(({ subject }) => subject)
      .slice(1),
  ).toEqual(['Badge is open for requests']);
  await all
    .find((one) => one !== winner)!
    .quote(4000, 2000)
    .expect(200);
  await winner.quote(4000, 2000).expect(409);
});

test('many tabs paying get one link, and so make one payment', async () => {
  const work = await request(await offer());
  await work.quote(6000, 3000).expect(200);
  const replies = await Promise.all(
    Array.from({ length: 6 }, () => work.theirs('pay').expect(200)),
  );
  const links = new Set(replies.map(({ body }) => body.paymentLink));
  expect(links.size).toBe(1);
  square.pay([...links][0]);
  // The shop has not heard yet.
  await Promise.all([work.theirs('pay').expect(409), work.theirs('pay').expect(409)]);
  expect(await work.sums()).toEqual(['working', 6000, 3000, 3000]);
});

test.for(['before', 'under way', 'after', 'never'])(
  'a new quote leaves the sums right when the old price is paid: %s',
  async (when) => {
    const work = await request(await offer());
    await work.quote(6000, 3000).expect(200);
    const { paymentLink, orderToken } = (await work.theirs('pay').expect(200)).body;
    if (when === 'before') square.pay(paymentLink);
    const underWay = when === 'under way' && square.pay(paymentLink, { status: 'APPROVED' });
    await work.quote(9000, 4500).expect(200);
    if (when === 'never') expect(() => square.pay(paymentLink)).toThrow('deleted');
    if (underWay) square.settle(underWay);
    if (when === 'after') square.pay(paymentLink, { force: true });
    await shop.poll(orderToken);

    const paid = when === 'never' ? 0 : 3000;
    expect((await work.sums()).slice(1)).toEqual([9000, paid, 9000 - paid]);
    const isLate = when === 'under way' || when === 'after';
    const { payments } = await work.open();
    expect(payments.flatMap(({ flags }) => flags)).toEqual(isLate ? ['stale_quote'] : []);
    expect((await work.pay()).total).toBe(4500 - paid);
  },
);

test('a quote that is made while a link is being made leaves only the new price to pay', async () => {
  const work = await request(await offer());
  await work.quote(6000, 3000).expect(200);
  const gate = square.gate('createLink', 'after');
  const paying = work.theirs('pay').then();
  await gate.reached;
  await work.quote(9000, 4500).expect(200);
  gate.release();
  expect((await paying).body.code).toBe('CHECKOUT_ENDED');
  expect(square.links.at(-1)!.deleted).toBe(true);
  expect((await work.pay()).total).toBe(4500);
});

test('the board says whose turn it is, and the queue names only those who agreed', async () => {
  const id = await offer({ name: 'Emote' });
  const [shy, proud] = [await request(id), await request(id, { name: 'Pat', showsName: true })];
  await shy.quote(2000, 0, { dueOn: '2090-02-01' }).expect(200);
  await proud.quote(2000, 0, { dueOn: '2090-01-01' }).expect(200);
  expect((await api.get('/api/offerings')).body.queue).toBeNull();
  await owner.put('/api/admin/commission-queue').send({ isOn: true }).expect(200);
  const { queue } = (await api.get('/api/offerings')).body;
  expect(queue.slice(0, 2).map(({ name }) => name)).toEqual(['Pat', null]);
  expect(JSON.stringify(queue)).not.toContain('Cleo');

  async function sketch() {
    const pictureIds = [(await upload(await flatPicture())).body.id];
    return (await shy.hers('sketches', { pictureIds }).expect(200)).body.sketchId;
  }
  const turn = async () =>
    (await owner.get('/api/admin/commissions')).body.commissions.find(
      ({ number }) => number === shy.number,
    ).turn;
  const [older, newer] = [await sketch(), await sketch()];
  expect(await turn()).toBe('client');
  await shy.theirs(`sketches/${older}`, { approves: true }).expect(409);
  await shy.theirs(`sketches/${newer}`, { approves: true }).expect(200);
  await shy.theirs(`sketches/${newer}`, { approves: true }).expect(200);
  await shy.theirs(`sketches/${newer}`, { approves: false, text: 'No' }).expect(409);
  expect(await turn()).toBe('owner');
});

test('her photograph of a sketch does not say where it was taken, and stays upright', async () => {
  const work = await request(await offer());
  await work.quote(2000, 0).expect(200);
  const photo = await sharp(await flatPicture('#639', 60, 40))
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '42/1 31/1 0/1' } })
    .jpeg()
    .toBuffer();
  const { body } = await owner.post('/api/admin/message-pictures').attach('file', photo, 'a.jpg');
  await work.hers('sketches', { pictureIds: [body.id] }).expect(200);
  const shown = await api.get((await work.read()).timeline.at(-1)!.pictures[0]!.url);
  const { exif, width, format } = await sharp(shown.body).metadata();
  expect([exif, width, format]).toEqual([undefined, 40, 'jpeg']);
});

test("her own download is not on the record as the client's, and she is told of a wish for privacy", async () => {
  const work = await request(await offer(), { name: 'Shy Sam' });
  await work.quote(2000, 2000).expect(200);
  await work.pay();
  await work.deliver();
  await owner.get((await work.read()).files[0]!.url).expect(200);
  expect((await work.read()).timeline.at(-1)!.event.type).toBe('delivered');

  await api.patch(`/api/commissions/${work.token}`).send({ isPrivate: true }).expect(200);
  await deliver(shop);
  expect(smtp.inbox.map(({ subject }) => subject)).toContain('Shy Sam asks for privacy: Portrait');
});

test('a second tab does not save over a due day that it never saw', async () => {
  const work = await request(await offer());
  const seen = markAsSeen(await work.open(), ['dueOn']);
  const save = (dueOn: string) =>
    owner.patch(`/api/admin/commissions/${work.number}`).set(SEEN_HEADER, seen).send({ dueOn });
  await save('2090-01-01').expect(200);
  expect(await codeOf(save('2090-02-02'))).toBe('EDITED_MEANWHILE');
});
