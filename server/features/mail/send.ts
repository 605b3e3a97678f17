import type { Queryable } from '../../../db/connection.ts';
import { type Job, queueJob } from '../../platform/jobs.ts';
import { watchService } from '../../platform/outages.ts';
import { readOwner } from '../auth/index.ts';
import { readSettings } from '../settings/index.ts';

export interface Email {
  /** What it is about, such as `receipt 1001`: logs show this and nothing else. */
  about: string;
  /** Null is the owner. */
  to: string | null;
  subject: string;
  /** Plain text, so that nothing a visitor typed can become markup. */
  paragraphs: string[];
  /** `path` is on this site. */
  link?: { label: string; path: string };
}

export const sendMailJob: Job<Email> = {
  name: 'send_mail',
  maxAttempts: 14,
  async run(deps, { about, to, subject, paragraphs, link }) {
    const { mailer, config, log } = deps;
    if (!mailer) {
      log.info({ about }, 'Mail not sent, because SMTP_URL is not set');
      return;
    }
    const [owner, { title, replyTo }] = await Promise.all([readOwner(deps.db), readSettings(deps)]);
    const ending = link ? [`${link.label}: ${config.publicUrl}${link.path}`] : [];
    await watchService(deps, 'Mail', () =>
      mailer.send({
        senderName: title,
        to: to ?? owner.email,
        replyTo: to ? (replyTo ?? owner.email) : undefined,
        subject,
        text: [...paragraphs, ...ending, `-- \n${title}\n`].join('\n\n'),
      }),
    );
  },
};

/** Sent by a job once the transaction commits, so nothing ever waits for mail. */
export async function queueMail(tx: Queryable, email: Email): Promise<void> {
  await queueJob(tx, sendMailJob, email);
}
