export { fanHandlers } from './routes.ts';
export { subscribeJob, sweepFansJob, moveAlerts } from './subscribe.ts';
export { mailFans } from './sender.ts';
