// Signing in, settings, uploads, the overview and the server itself.

import * as z from 'zod';
import {
  emailChange,
  loginRequest,
  passwordChange,
  secretAnswerRequest,
  secretChange,
  userReply,
} from '../auth.ts';
import { emptyReply } from '../fields.ts';
import { UPLOAD_RULES } from '../limits.ts';
import { uploadReply } from '../media.ts';
import { overview, sales, salesQuery } from '../overview.ts';
import { SETTINGS_FORMS } from '../settings-forms.ts';
import { policies, settingsReply } from '../settings.ts';
import { site } from '../site.ts';
import type { RouteTable } from './route.ts';

const SESSION = { guard: 'session', reply: userReply } as const;
const SETTINGS_PAGE = { summary: 'Save a page of settings', reply: settingsReply };
const UPLOAD = { status: 201, reply: uploadReply } as const;

export const SITE_ROUTES = {
  'GET /site': { summary: 'Read the public settings', reply: site },
  'GET /policies': { summary: 'Read the policies', reply: policies },
  'GET /health': {
    summary: 'Answers 200 when ready to serve, and 503 otherwise',
    noStore: true,
    reply: z.object({ status: z.literal('ok') }),
  },
  'GET /openapi.json': { summary: 'Read this document', reply: z.looseObject({}) },
  'POST /auth/check-secret-answer': {
    summary: 'Answer the secret question. A wrong answer gets a 200 too',
    isOriginal: true,
    guard: 'session',
    body: secretAnswerRequest,
    reply: z.object({ success: z.boolean() }),
  },
  'POST /auth/login': {
    summary: 'Sign in, within ten minutes of a right answer and with its cookie',
    ...SESSION,
    body: loginRequest,
  },
  'POST /auth/logout': { summary: 'Sign out', ...SESSION },
  'GET /auth/me': { summary: 'See who is signed in', ...SESSION },
  'PUT /admin/account/password': { summary: 'Change it', body: passwordChange, reply: emptyReply },
  'PUT /admin/account/email': { summary: 'Change it', body: emailChange, reply: emptyReply },
  'PUT /admin/account/secret': { summary: 'Change it', body: secretChange, reply: emptyReply },
  'DELETE /admin/account/sessions': { summary: 'Sign out everywhere', reply: userReply },
  'GET /admin/settings': { summary: 'Read all settings', reply: settingsReply },
  'PUT /admin/settings/shop': { ...SETTINGS_PAGE, body: SETTINGS_FORMS.shop },
  'PUT /admin/settings/about': { ...SETTINGS_PAGE, body: SETTINGS_FORMS.about },
  'PUT /admin/settings/faq': { ...SETTINGS_PAGE, body: SETTINGS_FORMS.faq },
  'PUT /admin/settings/props': { ...SETTINGS_PAGE, body: SETTINGS_FORMS.props },
  'PUT /admin/settings/policies': { ...SETTINGS_PAGE, body: SETTINGS_FORMS.policies },
  'PUT /admin/settings/shipping': { ...SETTINGS_PAGE, body: SETTINGS_FORMS.shipping },
  'PUT /admin/settings/tax': { ...SETTINGS_PAGE, body: SETTINGS_FORMS.tax },
  'POST /admin/media/pictures': {
    summary: 'Upload a picture',
    ...UPLOAD,
    upload: UPLOAD_RULES.pictures,
  },
  'POST /admin/media/sounds': { summary: 'Upload a sound', ...UPLOAD, upload: UPLOAD_RULES.sounds },
  'GET /admin/overview': { summary: 'See what needs doing', reply: overview },
  'GET /admin/overview/sales': {
    summary: 'Read the sales figures',
    query: salesQuery,
    reply: sales,
  },
  'POST /admin/overview/retry-jobs': { summary: 'Run failed jobs again', reply: emptyReply },
} satisfies RouteTable;
