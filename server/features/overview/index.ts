export { overviewHandlers } from './overview.ts';
