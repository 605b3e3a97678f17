import type { Call } from '../../platform/api/handlers.ts';
import { type Job, queueJob } from '../../platform/jobs.ts';
import { spendPoint, trySpendPoint } from '../../platform/rate-limit.ts';
import { issueResetToken, RESET_MINUTES } from '../auth/index.ts';
import { sendMail } from '../mail/index.ts';

/** Sends the mail itself, so that the link's secret is never stored with a job. */
export const mailResetLinkJob: Job<{ email: string }> = {
  name: 'mail_reset_link',
  maxAttempts: 4,
  async run(deps, { email }) {
    const token = deps.mailer && (await issueResetToken(deps.db, email));
    if (!token) return;
    await sendMail(deps, {
      about: 'forgotten password',
      to: null,
      subject: 'A new password for your shop',
      paragraphs: [
        `This link works once, for ${RESET_MINUTES} minutes, and asks your secret question. If you did not ask for it, do nothing.`,
      ],
      link: { label: 'Choose a password', path: `/reset-password/${token}` },
    });
  },
};

/** A job looks, so that neither the reply nor its timing tells whose address it is. */
export async function requestResetLink({
  deps,
  req,
  body: { email },
}: Call<'POST /auth/forgot-password'>): Promise<void> {
  await spendPoint(deps, 'reset', req);
  if (await trySpendPoint(deps, 'resetMail', email)) {
    await queueJob(deps.db, mailResetLinkJob, { email });
  }
}
