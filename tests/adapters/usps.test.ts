import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { uspsCarrier } from '../../server/adapters/shipping/usps/carrier.ts';
import { readConfig } from '../../server/platform/config.ts';
import { type FakeUsps, startFakeUsps } from '../support/fake-usps.ts';

const never = new AbortController().signal;
const mailer = { ounces: 2, length: 9, width: 6, height: 1, nonstandard: false };
const address = { street: '9 A&B St', city: 'Salem', state: 'MA', zip: '01970', country: 'US' };
const unavailable = { name: 'ProviderError', failure: 'unavailable' };

let usps: FakeUsps;
let carrier: ReturnType<typeof uspsCarrier>;

function connect(env = {}) {
  carrier = uspsCarrier(readConfig({ ...usps.env, USPS_CHECK_ADDRESSES: 'true', ...env }).usps!);
}

const price = (signal = never) => carrier.price(mailer, '01970', signal);
const check = (changes = {}) => carrier.checkAddress({ ...address, ...changes }, never);
const skipSeconds = (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);

beforeEach(async () => {
  usps = await startFakeUsps();
  connect();
});

afterEach(async () => {
  vi.useRealTimers();
  await usps.close();
});

describe('prices', () => {
  test('sends pounds and rounds dollars to cents', async () => {
    usps.settings.price = 8.2;
    expect(await price()).toEqual({ cost: 820, serviceName: 'USPS Ground Advantage' });
    expect(usps.calls('prices')[0]!.body).toMatchObject({
      originZIPCode: '22407',
      destinationZIPCode: '01970',
      weight: 0.125,
      mailClass: 'USPS_GROUND_ADVANTAGE',
    });
  });

  test.each([
    [{ length: 12, width: 12, height: 12 }, 'MACHINABLE', 'SP', 525],
    [{ length: 13, width: 12, height: 12 }, 'MACHINABLE', 'DR', 525],
    [{ length: 23 }, 'NONSTANDARD', 'SP', 925],
    [{ ounces: 416 }, 'NONSTANDARD', 'SP', 3100],
    [{ length: 18, width: 3, height: 3, nonstandard: true }, 'NONSTANDARD', 'SP', 925],
    [{ length: 50, width: 6, height: 6, nonstandard: true }, 'NONSTANDARD', 'DN', 925],
    [{ length: 50, width: 20, height: 10 }, 'NONSTANDARD', 'OS', 925],
  ])('sends %j as %s %s, and charges its fees', async (size, category, rateIndicator, cost) => {
    expect(await carrier.price({ ...mailer, ...size }, '01970', never)).toMatchObject({ cost });
    const sent = usps.calls('prices')[0]!.body;
    expect(sent).toMatchObject({ processingCategory: category, rateIndicator });
  });

  test('names only the status and code of a refusal', async () => {
    await expect(carrier.price({ ...mailer, ounces: 1200 }, '01970', never)).rejects.toMatchObject({
      failure: 'refused',
      message: 'USPS prices: 400 030004',
    });
  });

  test.each([
    ...([429, 503, 'drop', 'html', 'nonsense'] as const),
    ...[0, 0.001, -4, null, '', 'free', 1e12].map((totalBasePrice) => ({
      status: 200,
      body: { totalBasePrice },
    })),
  ])('fails on %j without spending more of the quota', async (fault) => {
    usps.fail('prices', fault);
    await expect(price()).rejects.toMatchObject(unavailable);
    expect(usps.calls('prices')).toHaveLength(1);
  });

  test.each([
    ['token', 'hang'],
    ['prices', 'hang'],
    ['prices', 'stall'],
  ] as const)('gives up when told to, if %s calls %s', async (endpoint, fault) => {
    usps.fail(endpoint, fault);
    const deadline = new AbortController();
    const outcome = price(deadline.signal).catch((error) => error);
    await expect.poll(() => usps.calls(endpoint), { timeout: 10_000 }).toHaveLength(1);
    deadline.abort();
    expect(await outcome).toMatchObject({
      ...unavailable,
      message: `USPS ${endpoint}: out of time`,
    });
  });

  test.each([
    ['seconds', () => '120'],
    ['neither form', () => ''],
    ['a date', () => new Date(Date.now() + 120_000).toUTCString()],
  ])('leaves that API alone until Retry-After, in %s, has passed', async (_, retryAfter) => {
    usps.fail('prices', { status: 429, headers: { 'retry-after': retryAfter() } }, 1);
    await expect(price()).rejects.toThrow('429');
    await expect(price()).rejects.toThrow('paused');
    expect(usps.calls('prices')).toHaveLength(1);
    expect(await check()).toMatchObject({ deliverable: true });
    skipSeconds(121);
    expect(await price()).toMatchObject({ cost: 525 });
  });
});

describe('the token', () => {
  const tenAtOnce = () => Promise.all(Array.from({ length: 10 }, () => price()));

  test.each([28_799, '28799'])('is shared until its %j seconds run out', async (expiresIn) => {
    usps.settings.expiresIn = expiresIn;
    await tenAtOnce();
    await check();
    expect(usps.calls('token')).toHaveLength(1);
    skipSeconds(28_799);
    await price();
    expect(usps.calls('token')).toHaveLength(2);
  });

  test('is renewed once for all the calls that it failed', async () => {
    usps.settings.tokensCancelEachOther = true;
    await price();
    usps.revokeTokens();
    await tenAtOnce();
    expect(usps.calls('token')).toHaveLength(2);
  });

  test('still reaches the others when the first caller gives up', async () => {
    const gate = usps.gate('token');
    const deadline = new AbortController();
    const [first, second] = [price(deadline.signal), price()];
    await gate.reached;
    deadline.abort();
    await expect(first).rejects.toMatchObject(unavailable);
    gate.release();
    expect(await second).toMatchObject({ cost: 525 });
    expect(usps.calls('token')).toHaveLength(1);
  });

  test('is asked for again after an outage', async () => {
    usps.fail('token', 'html', 1);
    await expect(price()).rejects.toMatchObject(unavailable);
    expect(await price()).toMatchObject({ cost: 525 });
  });

  test('is not asked for again and again with bad credentials', async () => {
    connect({ USPS_CLIENT_SECRET: 'wrong' });
    await expect(price()).rejects.toMatchObject({ failure: 'refused', message: 'USPS token: 401' });
    await expect(price()).rejects.toThrow('credentials refused');
    expect(usps.requests).toHaveLength(1);
  });

  test.each([
    [401, 2],
    [403, 1],
  ])('is not used up by an address check that always answers %i', async (status, tokens) => {
    usps.fail('address', status);
    for (let round = 0; round < 3; round++) {
      await expect(check()).rejects.toThrow(String(status));
      expect(await price()).toMatchObject({ cost: 525 });
    }
    expect(usps.calls('token')).toHaveLength(tokens);
  });
});

describe('addresses', () => {
  test('splits a ZIP+4 and returns the corrected ZIP', async () => {
    usps.settings.correctedZip = '01971';
    const verdict = await check({ zip: '01970-1234', street2: '#4' });
    expect(verdict).toEqual({ deliverable: true, zip: '01971' });
    expect(usps.calls('address')[0]!.query).toEqual({
      streetAddress: '9 A&B St',
      secondaryAddress: '#4',
      city: 'Salem',
      state: 'MA',
      ZIPCode: '01970',
      ZIPPlus4: '1234',
    });
  });

  test.each([
    [{ addressMatch: 'S' }, true],
    [{ addressMatch: 'D' }, false],
    [{ addressMatch: 'N' }, false],
    [{ addressMatch: '' }, false],
    [{ addressMatch: 'none', unmatchedStatus: 400 }, false],
    [{ addressMatch: 'none', unmatchedStatus: 404 }, false],
  ])('with %j, deliverable is %s', async (settings, deliverable) => {
    Object.assign(usps.settings, settings);
    expect(await check()).toMatchObject({ deliverable });
  });

  test.each([
    403,
    429,
    503,
    'html',
    'nonsense',
    { status: 404, body: '<h1>Not found</h1>' },
    { status: 400, body: { error: { code: '400', message: 'Bad request', errors: [] } } },
    { status: 404, body: { error: { code: '404', message: 'No route' } } },
    { status: 400, body: { fault: { faultstring: 'Raising fault' } } },
  ] as const)('does not blame the address for %j', async (fault) => {
    usps.fail('address', fault);
    await expect(check()).rejects.toMatchObject({ name: 'ProviderError' });
  });

  test('makes no paid call while the check is off', async () => {
    connect({ USPS_CHECK_ADDRESSES: 'false' });
    expect(await check({ zip: '01970-1234' })).toEqual({ deliverable: true, zip: '01970' });
    expect(usps.requests).toEqual([]);
  });
});
