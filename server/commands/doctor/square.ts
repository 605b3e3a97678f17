import type { Account, Location } from '../../adapters/payments/account.ts';
import type { SquareConfig } from '../../platform/config.ts';
import { deadline } from '../../platform/deadline.ts';
import { type Check, diagnose, fault, type Finding, note, ok, TIMEOUT_MS } from './findings.ts';
import { checkWebhook } from './square-webhook.ts';

function judgeLocation({ locationId, environment }: SquareConfig, all: Location[]): Finding {
  const location = all.find(({ id }) => id === locationId);
  if (!location) {
    const choices = all.map(({ id, name }) => `${id} (${name})`).join(', ');
    return fault(`There is no such location. Set SQUARE_LOCATION_ID to one of: ${choices}.`);
  }
  const { name, active, currency, takesCards } = location;
  if (!active) return fault(`${name} is inactive. Reactivate it, or change SQUARE_LOCATION_ID.`);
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
    yield note('The shop is a demo. To sell, set SQUARE_ACCESS_TOKEN and SQUARE_LOCATION_ID.');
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
    );
  }
}
