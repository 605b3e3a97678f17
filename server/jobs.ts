import { sweepSessionsJob } from './features/auth/index.ts';
import { copyPictureJob } from './features/catalog/index.ts';
import { sweepScreenshotsJob } from './features/content/index.ts';
import { sendMailJob } from './features/mail/index.ts';
import { deleteFileJob, sweepMediaJob } from './features/media/index.ts';
import {
  completeOrderJob,
  REFUND_JOBS,
  sweepWebhookEventsJob,
  syncOrderJob,
} from './features/orders/index.ts';
import { sweepCarrierAnswersJob, sweepCartsJob } from './features/selling/index.ts';
import { syncCatalogJob } from './features/sync/index.ts';
import { sweepPreviewsJob } from './pages/previews/sources.ts';
import type { Job } from './platform/jobs.ts';

export const JOBS: Job<never>[] = [
  syncCatalogJob,
  syncOrderJob,
  completeOrderJob,
  ...REFUND_JOBS,
  sendMailJob,
  copyPictureJob,
  deleteFileJob,
  sweepMediaJob,
  sweepPreviewsJob,
  sweepCartsJob,
  sweepScreenshotsJob,
  sweepSessionsJob,
  sweepCarrierAnswersJob,
  sweepWebhookEventsJob,
];
