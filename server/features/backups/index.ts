export { backupHandlers } from './routes.ts';
export { backUp } from './save.ts';
export { type Progress } from './format.ts';
export { checkArchive } from './read-archive.ts';
export { restore } from './load.ts';
export { markShopRunning, type Stores } from './connection.ts';
export { isBackupOld } from './kept.ts';
export { makeBackupJob, nightlyBackupJob } from './make.ts';
