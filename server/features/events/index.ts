export { eventHandlers } from './routes.ts';
export { readTillJob } from './settle.ts';
export { sumTill, soldBetween } from './till.ts';
