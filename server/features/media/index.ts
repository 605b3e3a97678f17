export { downloadPicture, mayFetch } from './download.ts';
export { deleteFileJob, sweepMediaJob } from './jobs.ts';
export { toPicture, toUpload } from './present.ts';
export { mediaFiles, mediaHandlers } from './routes.ts';
export { findPictures, storePicture } from './store.ts';
