import { ProviderError } from '../../adapters/provider-error.ts';
import type { Call } from '../../platform/api/handlers.ts';
import { deadline } from '../../platform/deadline.ts';
import type { Deps } from '../../platform/deps.ts';
import { badField } from '../../platform/errors.ts';
import { composeMail } from '../mail/index.ts';
import { SMALL_PARCEL } from './doctor/services.ts';
import { storeConnection, type Stored } from './stored.ts';

const TIMEOUT_MS = 10_000;

type Remedy = [message: RegExp, field: string, advice: string];

function refusal(error: unknown, remedies: Remedy[]): unknown {
  const [, field, advice] =
    (error instanceof ProviderError && remedies.find(([pattern]) => pattern.test(error.message))) ||
    [];
  return field && advice ? badField(field, advice) : error;
}

const MAIL_REMEDIES: Remedy[] = [
  [
    /AUTH/,
    'password',
    'The mail server refuses this user name and password. Most providers want an app password here, and not the one that you sign in with.',
  ],
  [
    /TLS/,
    'port',
    'That server offers no encryption on this port, so your password was not sent. Try 465 or 587.',
  ],
  [
    /EENVELOPE|EMESSAGE/,
    'from',
    'The mail server would not send the test from this address to yours. Check both.',
  ],
  [/./, 'host', 'No mail server answers there. Check its name and port.'],
];

export async function connectMail(
  deps: Deps,
  { host, port, user, password, from }: Call<'PUT /admin/connections/mail'>['body'],
): Promise<void> {
  const login = user ? `${encodeURIComponent(user)}:${encodeURIComponent(password)}@` : '';
  const url = `${port === 465 ? 'smtps' : 'smtp'}://${login}${host}:${port}`;
  const mailer = deps.open.mailer({
    url: `${url}?greetingTimeout=${TIMEOUT_MS}&socketTimeout=${TIMEOUT_MS}`,
    from,
  });
  const mail = await composeMail(deps, {
    about: 'test',
    to: null,
    subject: 'Your shop can send mail',
    paragraphs: ['Receipts and tracking numbers will go out this way.'],
  });
  await mailer.send(mail).catch((error: unknown) => {
    throw refusal(error, MAIL_REMEDIES);
  });
  await storeConnection(deps, 'mail', {
    summary: `${from}, through ${host}`,
    settings: { url, from },
  });
}

const USPS_REMEDIES: Remedy[] = [
  [/token: 40[013]/, 'clientSecret', 'USPS refuses this key and secret. Copy them again.'],
  [/prices: 400/, 'fromZip', 'USPS cannot price a parcel from that ZIP code.'],
  [/prices: 40[13]/, 'clientId', 'Ask USPS to give your app its Domestic Prices API.'],
  [/./, 'clientId', 'USPS is not answering, or its hourly quota is used up. Try again later.'],
];

export async function connectUsps(deps: Deps, settings: Stored['usps']): Promise<void> {
  const carrier = deps.open.carrier({ ...settings, baseUrl: deps.config.uspsUrl });
  await carrier
    .price(SMALL_PARCEL, settings.fromZip.slice(0, 5), deadline(TIMEOUT_MS))
    .catch((error: unknown) => {
      throw refusal(error, USPS_REMEDIES);
    });
  await storeConnection(deps, 'usps', { summary: `Prices from ${settings.fromZip}`, settings });
}
