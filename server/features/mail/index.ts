export {
  type Email,
  queueMail,
  sendMailJob,
  sendMail,
  forgetRefusedMail,
  composeMail,
} from './send.ts';
export { type Card } from './layout.ts';
