import { eq } from 'drizzle-orm';
import type { Queryable } from '../../../db/connection.ts';
import { refusedMails } from '../../../db/schema/mail.ts';
import { connections } from '../../../db/schema/setup.ts';
import type { Mail } from '../../adapters/mail/mailer.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import type { Deps } from '../../platform/deps.ts';
import { type Job, queueJob } from '../../platform/jobs.ts';
import { watchService } from '../../platform/outages.ts';
import { readOwner } from '../auth/index.ts';
import { readSettings } from '../settings/index.ts';
import { type Content, toHtml, toText } from './layout.ts';

export interface Email extends Content {
  /** What it is about, such as `receipt 1001`: logs show this and nothing else. */
  about: string;
  /** Null is the owner. */
  to: string | null;
  subject: string;
  /** For mail to an order's buyer. */
  orderNumber?: number;
}

export async function composeMail(deps: Deps, email: Email): Promise<Mail> {
  const { publicUrl } = deps.config;
  const { to, subject, optOut } = email;
  const [owner, settings] = await Promise.all([readOwner(deps.db), readSettings(deps)]);
  return {
    senderName: settings.title,
    to: to ?? owner.email,
    replyTo: to ? (settings.replyTo ?? owner.email) : undefined,
    subject,
    text: toText(email, { settings, publicUrl }),
    html: await toHtml(email, { settings, publicUrl }),
    headers: optOut && {
      'List-Unsubscribe': `<${publicUrl}/api/subscriptions/${optOut.token}/unsubscribe>`,
      'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
    },
  };
}

/** Sends at once. False when the server will not take that one address, and throws for any other failure. */
export async function sendMail(deps: Deps, email: Email): Promise<boolean> {
  const { mailer, log } = deps;
  const { about, to, orderNumber } = email;
  if (!mailer) {
    log.info({ about }, 'Mail not sent, because no mail server is connected');
    return true;
  }
  const mail = await composeMail(deps, email);
  const refusal = await watchService(deps, 'Mail', () =>
    mailer.send(mail).then(
      () => null,
      (error: unknown) => {
        // Her own address being refused is a fault of the whole connection.
        if (to && error instanceof ProviderError && error.failure === 'not_found') {
          return error.message;
        }
        throw error;
      },
    ),
  );
  if (orderNumber) await forgetRefusedMail(deps.db, orderNumber);
  if (orderNumber && refusal) {
    await deps.db
      .insert(refusedMails)
      .values({ orderNumber, message: refusal })
      .onConflictDoNothing();
  }
  return refusal === null;
}

export async function forgetRefusedMail(db: Queryable, orderNumber: number): Promise<void> {
  await db.delete(refusedMails).where(eq(refusedMails.orderNumber, orderNumber));
}

const RECONNECT_WAIT_SECONDS = 60;

/** A restore keeps her connection's name, but not its password. */
async function awaitsReconnection({ db, mailer }: Deps): Promise<boolean> {
  return !mailer && (await db.$count(connections, eq(connections.name, 'mail'))) > 0;
}

export const sendMailJob: Job<Email> = {
  name: 'send_mail',
  maxAttempts: 14,
  async run(deps, email) {
    if (await awaitsReconnection(deps)) {
      await queueJob(deps.db, sendMailJob, email, RECONNECT_WAIT_SECONDS);
    } else {
      await sendMail(deps, email);
    }
  },
};

/** Sent by a job once the transaction commits, so nothing ever waits for mail. */
export async function queueMail(tx: Queryable, email: Email): Promise<void> {
  await queueJob(tx, sendMailJob, email);
}
