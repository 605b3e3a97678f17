import {
  type Account,
  findSubscription,
  type Location,
  WEBHOOK_EVENTS,
} from '../../../adapters/payments/account.ts';
import { ProviderError } from '../../../adapters/provider-error.ts';
import type { SquareConfig } from '../../../platform/config.ts';
import { deadline } from '../../../platform/deadline.ts';
import { messageOf } from '../../../platform/logger.ts';
import { WEBHOOK_PATH } from '../../orders/index.ts';
import { type Check, diagnose, fault, type Found, note, ok, TIMEOUT_MS } from './findings.ts';

/** The shop also asks every five minutes, so a webhook without this one is no fault. */
const DISPUTE_EVENT = 'dispute.created';

const EVENTS = WEBHOOK_EVENTS.filter((event) => event !== DISPUTE_EVENT);

function nullIfRefused(error: unknown): null {
  if (error instanceof ProviderError && error.failure === 'refused') return null;
  throw error;
}

function judgeKey(theirs: string, ours: string): Found {
  if (!theirs) return note("Square did not show the webhook's signature key, so it is unchecked.");
  return theirs === ours
    ? ok('Its signature key matches.')
    : fault(
        "SQUARE_WEBHOOK_SIGNATURE_KEY is not this webhook's key. Copy it again.",
        "The webhook's key has changed in Square.",
      );
}

async function* checkWebhook(account: Account, publicUrl: string, key: string | null): Check {
  const url = publicUrl + WEBHOOK_PATH;
  const wanted = `a webhook for exactly ${url}, with the events ${WEBHOOK_EVENTS.join(', ')}`;
  if (!key) {
    yield note(
      `With no webhook, changes reach the shop late. In Square's Developer Console add ${wanted}, ` +
        'and set SQUARE_WEBHOOK_SIGNATURE_KEY.',
      "Square cannot call the shop, so changes arrive a few minutes late. Once the shop's address starts with https, connect Square again.",
    );
    return;
  }
  const signal = deadline(TIMEOUT_MS);
  const all = await account.subscriptions(signal).catch(nullIfRefused);
  if (!all) {
    yield note(`This token may not list webhooks. See for yourself that there is ${wanted}.`);
    return;
  }
  const webhook = findSubscription(all, url);
  if (!webhook) {
    const others = all.map((subscription) => subscription.url).join(', ') || 'none';
    yield fault(
      `Correct PUBLIC_URL, or add ${wanted}. Square now has: ${others}.`,
      "Square has no webhook for the shop's present address.",
    );
    return;
  }
  yield webhook.enabled
    ? ok(`The webhook goes to ${url}.`)
    : fault(`The webhook for ${url} is disabled. Enable it in Square's Developer Console.`);
  const missing = EVENTS.filter((event) => !webhook.events.includes(event));
  if (missing.length > 0) yield fault(`Add these events to the webhook: ${missing.join(', ')}.`);
  yield judgeKey(await account.signatureKey(webhook.id, signal), key);
}

function judgeLocation({ locationId, environment }: SquareConfig, all: Location[]): Found {
  const location = all.find(({ id }) => id === locationId);
  if (!location) {
    const choices = all.map(({ id, name }) => `${id} (${name})`).join(', ');
    return fault(
      `There is no such location. Set SQUARE_LOCATION_ID to one of: ${choices}.`,
      'Square no longer has your location.',
    );
  }
  const { name, active, currency, takesCards } = location;
  if (!active) {
    return fault(
      `${name} is inactive. Reactivate it, or change SQUARE_LOCATION_ID.`,
      `${name} is inactive. Reactivate it in Square, or choose another location.`,
    );
  }
  if (currency !== 'USD') {
    return fault(`${name} sells in ${currency}, and the shop only in USD. Use a US account.`);
  }
  if (environment === 'production' && !takesCards) {
    return fault(`${name} cannot take cards yet. Activate payments in Square's dashboard.`);
  }
  return ok(`The location ${name} is active, and sells in US dollars.`);
}

export async function* checkSquare(
  square: { config: SquareConfig; account: Account } | null,
  publicUrl: string,
): Check {
  if (!square) {
    yield note(
      'The shop is a demo. To sell, connect Square in the back office, or set SQUARE_ACCESS_TOKEN and SQUARE_LOCATION_ID.',
    );
    return;
  }
  const { config, account } = square;
  try {
    const locations = await account.locations(deadline(TIMEOUT_MS));
    yield config.environment === 'production'
      ? ok('The access token works, in production.')
      : note('The access token works, in the sandbox: no real money moves.');
    yield judgeLocation(config, locations);
    yield* checkWebhook(account, publicUrl, config.webhookSignatureKey);
  } catch (error) {
    yield diagnose(
      error,
      [
        [
          /: 401/,
          `Square refuses SQUARE_ACCESS_TOKEN. Copy the ${config.environment} token from its ` +
            'Developer Console, or change SQUARE_ENVIRONMENT to match the token.',
        ],
        [/: 403/, "SQUARE_ACCESS_TOKEN lacks a permission. Use the application's own token."],
      ],
      `Square does not answer properly. Check that this machine can reach ${config.baseUrl}.`,
      /: 40[13]/.test(messageOf(error))
        ? 'Square no longer accepts your token. Copy a new one from its Developer Console.'
        : 'Square is not answering. Check again later.',
    );
  }
}
