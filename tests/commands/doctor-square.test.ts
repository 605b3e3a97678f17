import { afterEach, beforeEach, expect, test } from 'vitest';
import { squareAccount } from '../../server/adapters/payments/square/account.ts';
import { createSquareClient } from '../../server/adapters/payments/square/client.ts';
import { checkSquare } from '../../server/features/setup/doctor/square.ts';
import { readConfig } from '../../server/platform/config.ts';
import { type FakeSquare, startFakeSquare } from '../support/fake-square/server.ts';

const PUBLIC_URL = 'https://shop.example';
const WEBHOOK = `${PUBLIC_URL}/api/webhooks/square`;

let square: FakeSquare;
let env: Record<string, string>;

beforeEach(async () => {
  square = await startFakeSquare();
  square.subscribe(WEBHOOK);
  env = { ...square.env, PUBLIC_URL, TRUST_PROXY: '1', SQUARE_ENVIRONMENT: 'production' };
});
afterEach(() => square.close());

/** Whatever is not plainly in order. */
async function remarks() {
  const config = readConfig(env).square!;
  const account = squareAccount(createSquareClient(config));
  const lines = [];
  for await (const { level, text } of checkSquare({ config, account }, PUBLIC_URL)) {
    if (level !== 'ok') lines.push(`${level} ${text}`);
  }
  return lines;
}

const location = () => square.account.locations[0]!;
const webhook = () => square.account.subscriptions[0]!;

test('has nothing to say of a sound account, even beside a disabled twin of its webhook', async () => {
  webhook().enabled = false;
  square.subscribe(WEBHOOK);
  expect(await remarks()).toEqual([]);
});

test.each<[string, () => unknown, RegExp]>([
  ['the sandbox', () => (env.SQUARE_ENVIRONMENT = 'sandbox'), /^note .*no real money/],
  ['a narrow token', () => square.fail('locations', 403), /^FIX .*lacks a permission/],
  ['nonsense', () => square.fail('locations', 'html'), /^FIX .*does not answer properly/],
  ['a wrong location', () => (env.SQUARE_LOCATION_ID = 'X'), /^FIX .*LOCATION_SHOP \(Studio\)/],
  ['a closed location', () => (location().status = 'INACTIVE'), /^FIX Studio is inactive/],
  ['another currency', () => (location().currency = 'CAD'), /^FIX Studio sells in CAD/],
  ['no card payments', () => (location().capabilities = []), /^FIX .*cannot take cards/],
  ['no signature key', () => (env.SQUARE_WEBHOOK_SIGNATURE_KEY = ''), /^note .*exactly https/],
  ['an OAuth token', () => square.fail('subscriptions', 403), /^note .*may not list/],
  ['no webhook', () => square.account.subscriptions.pop(), /^FIX .*now has: none/],
  ['a trailing slash', () => (webhook().notification_url += '/'), /^FIX .*now has: .*square\/\.$/],
  ['a disabled webhook', () => (webhook().enabled = false), /^FIX .*is disabled/],
  ['a missing event', () => webhook().event_types.shift(), /^FIX .*: payment\.updated\.$/],
  ['a wrong key', () => (webhook().signature_key = 'other'), /^FIX SQUARE_WEBHOOK_SIGNATURE_KEY/],
  ['a hidden key', () => delete webhook().signature_key, /^note .*unchecked/],
])('remarks on %s', async (_, arrange, remark) => {
  arrange();
  expect(await remarks()).toEqual([expect.stringMatching(remark)]);
});
