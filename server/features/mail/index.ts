export { type Email, queueMail, sendMailJob } from './send.ts';
