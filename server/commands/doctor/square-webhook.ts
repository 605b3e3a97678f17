import type { Account } from '../../adapters/payments/account.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import { deadline } from '../../platform/deadline.ts';
import { type Check, fault, type Finding, note, ok, TIMEOUT_MS } from './findings.ts';

const EVENTS = [
  'payment.updated',
  'order.updated',
  'refund.updated',
  'catalog.version.updated',
  'inventory.count.updated',
];

function nullIfRefused(error: unknown): null {
  if (error instanceof ProviderError && error.failure === 'refused') return null;
  throw error;
}

function judgeKey(theirs: string, ours: string): Finding {
  if (!theirs) return note("Square did not show the webhook's signature key, so it is unchecked.");
  return theirs === ours
    ? ok('Its signature key matches.')
    : fault("SQUARE_WEBHOOK_SIGNATURE_KEY is not this webhook's key. Copy it again.");
}

export async function* checkWebhook(
  account: Account,
  publicUrl: string,
  key: string | null,
): Check {
  const url = `${publicUrl}/api/webhooks/square`;
  const wanted = `a webhook for exactly ${url}, with the events ${EVENTS.join(', ')}`;
  if (!key) {
    yield note(
      `With no webhook, changes reach the shop late. In Square's Developer Console add ${wanted}, ` +
        'and set SQUARE_WEBHOOK_SIGNATURE_KEY.',
    );
    return;
  }
  const signal = deadline(TIMEOUT_MS);
  const all = await account.subscriptions(signal).catch(nullIfRefused);
  if (!all) {
    yield note(`This token may not list webhooks. See for yourself that there is ${wanted}.`);
    return;
  }
  const ours = all.filter((subscription) => subscription.url === url);
  const webhook = ours.find(({ enabled }) => enabled) ?? ours[0];
  if (!webhook) {
    const others = all.map((subscription) => subscription.url).join(', ') || 'none';
    yield fault(`Correct PUBLIC_URL, or add ${wanted}. Square now has: ${others}.`);
    return;
  }
  yield webhook.enabled
    ? ok(`The webhook goes to ${url}.`)
    : fault(`The webhook for ${url} is disabled. Enable it in Square's Developer Console.`);
  const missing = EVENTS.filter((event) => !webhook.events.includes(event));
  if (missing.length > 0) yield fault(`Add these events to the webhook: ${missing.join(', ')}.`);
  yield judgeKey(await account.signatureKey(webhook.id, signal), key);
}
