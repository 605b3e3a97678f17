import type { Queryable } from '../../../db/connection.ts';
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
}

/** Sends at once, and throws if that fails. */
export async function sendMail(deps: Deps, email: Email): Promise<void> {
  const {
    mailer,
    config: { publicUrl },
    log,
  } = deps;
  const { about, to, subject, optOut } = email;
  if (!mailer) {
    log.info({ about }, 'Mail not sent, because SMTP_URL is not set');
    return;
  }
  const [owner, settings] = await Promise.all([readOwner(deps.db), readSettings(deps)]);
  const mail = {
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
  await watchService(deps, 'Mail', () => mailer.send(mail));
}

export const sendMailJob: Job<Email> = { name: 'send_mail', maxAttempts: 14, run: sendMail };

/** Sent by a job once the transaction commits, so nothing ever waits for mail. */
export async function queueMail(tx: Queryable, email: Email): Promise<void> {
  await queueJob(tx, sendMailJob, email);
}
