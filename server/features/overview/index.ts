export { overviewHandlers } from './overview.ts';
export { probeServicesJob } from './probes.ts';
