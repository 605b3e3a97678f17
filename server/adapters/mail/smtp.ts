import type { Transporter } from 'nodemailer';
import type { MailConfig } from '../../platform/config.ts';
import { ProviderError } from '../provider-error.ts';
import type { Mailer } from './mailer.ts';
import ipaddr from 'ipaddr.js';

const CONNECT_TIMEOUT_MS = 10_000;
/** A server that is slow to accept a mail may well send it, and then a retry would send it twice. */
const REPLY_TIMEOUT_MS = 60_000;

/** On this machine or its own network, as a container's name or a private address is. */
function isLocalRelay(host: string): boolean {
  const bare = host.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(bare) ? ipaddr.process(bare).range() !== 'unicast' : !bare.includes('.');
}

/** As parameters, because nodemailer ignores every other option once it is given a URL. */
export function completeSmtpUrl(smtpUrl: string, publicUrl: string): string {
  const url = new URL(smtpUrl);
  const shopHost = new URL(publicUrl).hostname;
  const defaults = {
    connectionTimeout: CONNECT_TIMEOUT_MS,
    greetingTimeout: REPLY_TIMEOUT_MS,
    socketTimeout: REPLY_TIMEOUT_MS,
    name: /^[\d.]+$/.test(shopHost) ? `[${shopHost}]` : shopHost,
    requireTLS:
      url.password !== '' &&
      !isLocalRelay(url.hostname) &&
      url.searchParams.get('ignoreTLS') !== 'true',
  };
  for (const [name, value] of Object.entries(defaults)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value));
  }
  return url.href;
}

async function openTransport(url: string): Promise<Transporter> {
  return (await import('nodemailer')).createTransport(url);
}

/** Codes only: a server's own words may repeat the buyer's address. */
function translate(error: unknown): never {
  const {
    code = 'unknown error',
    responseCode,
    command,
  } = error as {
    code?: string;
    responseCode?: number;
    command?: string;
  };
  const refused = responseCode !== undefined && responseCode >= 500;
  const reason = responseCode ? `${code}, reply ${responseCode}` : code;
  const refusal = command === 'RCPT TO' ? 'not_found' : 'refused';
  throw new ProviderError(refused ? refusal : 'unavailable', `The mail server failed (${reason})`);
}

export function smtpMailer({ url, from }: MailConfig, publicUrl: string): Mailer {
  let transport: Promise<Transporter> | undefined;
  const open = (): Promise<Transporter> =>
    (transport ??= openTransport(completeSmtpUrl(url, publicUrl)));
  return {
    async send({ senderName, to, ...mail }) {
      const sender = from.includes('<') ? from : { name: senderName, address: from };
      // As an object, so that a comma in what a buyer typed adds no second recipient.
      const recipient = { name: '', address: to };
      await (await open()).sendMail({ ...mail, from: sender, to: recipient }).catch(translate);
    },
    async verify() {
      await (await open()).verify().catch(translate);
    },
  };
}
