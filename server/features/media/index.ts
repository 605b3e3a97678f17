export { downloadPicture, mayFetch } from './download.ts';
export { deleteFileJob, sweepMediaJob } from './jobs.ts';
export { mediaFiles, mediaHandlers } from './routes.ts';
export { findPictures, storePicture, toPicture, toUpload } from './store.ts';
