import * as z from 'zod';
import { body, requiredText, text, uuid } from './fields.ts';
import {
  MAX_ISSUE_LENGTH,
  MAX_REPORTER_NAME_LENGTH,
  MAX_SCREENSHOTS,
  TOO_MANY_SCREENSHOTS,
} from './limits.ts';

/** A screenshot's `url` is this and its id. */
export const SCREENSHOT_URL = '/api/admin/screenshots/';
export const UNKNOWN_SCREENSHOT = "That screenshot isn't one of ours. Upload it again.";

const screenshotId = z
  .string(UNKNOWN_SCREENSHOT)
  .startsWith(SCREENSHOT_URL, UNKNOWN_SCREENSHOT)
  .transform((url) => url.slice(SCREENSHOT_URL.length))
  .pipe(z.guid(UNKNOWN_SCREENSHOT));

/** `imageSizes` may be sent too. It is ignored, since the server measured the files itself. */
export const reportRequest = body({
  name: text('Name', MAX_REPORTER_NAME_LENGTH).nullish(),
  issue: requiredText('Issue', MAX_ISSUE_LENGTH),
  screenshots: z
    .array(z.unknown(), 'screenshots must be a list of URLs')
    .max(MAX_SCREENSHOTS, TOO_MANY_SCREENSHOTS)
    .pipe(z.array(screenshotId))
    .nullish(),
});
export type ReportRequest = z.infer<typeof reportRequest>;

const BAD_CURSOR = 'cursor must come from the previous page';

export const reportsQuery = z.object({
  done: z.stringbool('done must be true or false').optional(),
  cursor: z
    .string(BAD_CURSOR)
    .regex(/^\d{0,9}$/, BAD_CURSOR)
    .transform(Number)
    .optional(),
});
export type ReportsQuery = z.infer<typeof reportsQuery>;

export const reportChange = body({ done: z.boolean('done must be true or false') });

export const idParams = z.object({ id: uuid('id') });

export interface Screenshot {
  url: string;
  name: string;
  fullPath: string;
  size: number;
  contentType: string;
  /** In base64. */
  md5Hash: string;
  timeCreated: string;
}

export interface Report {
  id: string;
  name: string;
  issue: string;
  /** URLs, for the owner only. */
  screenshots: string[];
  done: boolean;
  createdAt: string;
}

export interface ReportList {
  reports: Report[];
  cursor?: string;
}
