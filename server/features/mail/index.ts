export { type Email, queueMail, sendMailJob, sendMail } from './send.ts';
export { type Card } from './layout.ts';
