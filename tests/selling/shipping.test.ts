import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { moveClock } from '../support/clock.ts';
import { type FakeUsps, startFakeUsps } from '../support/fake-usps.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { ADDRESS, type Shopper, shopper } from '../support/shopper.ts';

const FROM_TABLE = { isValid: true, shippingCost: 850, serviceName: 'Standard shipping' };
const INVALID = 'Invalid address. Please check the details and try again.';

// A shop each, since the adapter remembers tokens and refusals.
let usps: FakeUsps;
let shop: Shop;
let buyer: Shopper;
let sticker: string;
beforeEach(async () => {
  usps = await startFakeUsps({ price: 8.2 });
  shop = await startShop({ background: false, env: { ...usps.env, USPS_CHECK_ADDRESSES: 'true' } });
  buyer = shopper(shop);
  sticker = (await buyer.product('unbothered-slime')).id;
});
afterEach(() => shop.close().finally(usps.close));

describe('a quote', () => {
  test('sends pounds and the corrected ZIP, and is what checkout charges', async () => {
    usps.settings.correctedZip = '02139';
    expect((await buyer.quote(sticker)).body).toMatchObject({ isValid: true, shippingCost: 820 });
    usps.settings.price = 9;
    const { body } = await buyer.purchase(sticker, 1, { shippingCost: 820 }).expect(200);
    expect((await buyer.order(body.orderToken)).shipping).toBe(820);
    expect(usps.calls('prices')).toMatchObject([
      { body: { weight: 0.125, destinationZIPCode: '02139' } },
    ]);
  });

  test('is asked for once, until the parcel or the ZIP differs or a day has passed', async () => {
    await Promise.all([1, 2, 3].map(() => shopper(shop).quote(sticker).expect(200)));
    await buyer.quote(sticker, 1, { ...ADDRESS, street: '1 Next Door' });
    expect(usps.calls('prices')).toHaveLength(1);
    await buyer.quote(sticker, 2);
    await buyer.quote(sticker, 1, { ...ADDRESS, zip: '97201' });
    await shop.sql(`update carrier_answers set expires_at = expires_at - interval '1 day'`);
    await buyer.quote(sticker);
    expect(usps.calls('prices')).toHaveLength(4);
    expect(usps.calls('token')).toHaveLength(1);
  });

  test('for a mixed cart is for its largest package, from the table without an address', async () => {
    const poster = (await buyer.items('posters')).find(({ stock }) => stock > 0)!;
    const items = [sticker, poster.id].map((product) => ({ product, quantity: 1 }));
    await buyer.post('/calculateUSPSRate', { items, addressTo: ADDRESS }).expect(200);
    const { body } = await buyer.checkOut(items, { shippingAddress: undefined }).expect(200);
    expect((await buyer.order(body.orderToken)).shipping).toBe(1400 + 25);
    expect(usps.calls('prices')).toMatchObject([{ body: { hasNonstandardCharacteristics: true } }]);
  });

  test.each([400, 429, 'hang', 'html', 'nonsense'] as const)(
    'comes from the table when USPS gives %s, and is honoured once it is back',
    async (fault) => {
      usps.fail('prices', fault);
      const quoted = buyer.quote(sticker).expect(200, FROM_TABLE).then();
      await expect.poll(() => usps.calls('prices')).not.toEqual([]);
      if (fault === 'hang') moveClock(4000);
      await quoted;
      expect(shop.logs).toContainEqual(expect.objectContaining({ msg: 'USPS prices failed' }));
      expect(await shop.sql('select service from outages')).toEqual([{ service: 'USPS prices' }]);
      usps.recover();
      await buyer.purchase(sticker, 1, { shippingCost: 850 }).expect(200);
    },
  );

  test('is never free, even if USPS says so', async () => {
    usps.settings.price = 0;
    expect((await buyer.quote(sticker)).body).toEqual(FROM_TABLE);
  });
});

describe('the address check', () => {
  test('stops a quote and a checkout for an address that USPS does not know', async () => {
    usps.settings.addressMatch = 'none';
    const { body } = await buyer.quote(sticker).expect(200);
    expect(body).toMatchObject({ isValid: false, error: INVALID });
    expect((await buyer.purchase(sticker).expect(400)).body.error).toBe(INVALID);
  });

  test('is skipped without a licence, with no token loop and no address in the log', async () => {
    usps.settings.addressLicence = false;
    for (const street of [ADDRESS.street, '2 Oubliette Lane']) {
      const { body } = await buyer.quote(sticker, 1, { ...ADDRESS, street });
      expect(body).toMatchObject({ isValid: true, shippingCost: 820 });
    }
    expect(usps.calls('token')).toHaveLength(1);
    expect(JSON.stringify(shop.logs)).toContain('403');
    expect(JSON.stringify(shop.logs)).not.toMatch(/Oubliette|fake-usps-secret/);
  });
});
