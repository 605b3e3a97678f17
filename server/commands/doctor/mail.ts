import type { Mailer } from '../../adapters/mail/mailer.ts';
import { type Check, diagnose, note, ok } from './findings.ts';

export async function* checkMail(mailer: Mailer | null): Check {
  if (!mailer) {
    yield note('None is sent. To send it, set SMTP_URL and MAIL_FROM.');
    return;
  }
  try {
    await mailer.verify();
    yield ok('The mail server lets the shop in.');
  } catch (error) {
    yield diagnose(
      error,
      [[/AUTH/, 'Correct the user and password in SMTP_URL. Write an @ in them as %40.']],
      'Correct the host and port in SMTP_URL. Port 465 takes smtps://, and 587 takes smtp://.',
    );
  }
}
