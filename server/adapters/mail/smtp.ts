import type { Transporter } from 'nodemailer';
import type { MailConfig } from '../../platform/config.ts';
import { ProviderError } from '../provider-error.ts';
import type { Mailer } from './mailer.ts';

const TIMEOUT_MS = 10_000;

async function openTransport(url: string): Promise<Transporter> {
  const { createTransport } = await import('nodemailer');
  // As parameters, because nodemailer ignores every other option once it is given a URL.
  const withTimeouts = new URL(url);
  for (const name of ['connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    if (!withTimeouts.searchParams.has(name)) withTimeouts.searchParams.set(name, `${TIMEOUT_MS}`);
  }
  return createTransport(withTimeouts.href);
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

export function smtpMailer({ url, from }: MailConfig): Mailer {
  let transport: Promise<Transporter> | undefined;
  const open = (): Promise<Transporter> => (transport ??= openTransport(url));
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
