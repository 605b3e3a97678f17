export { fanHandlers } from './routes.ts';
export { subscribeJob, sweepFansJob } from './subscribe.ts';
export { mailFans } from './sender.ts';
