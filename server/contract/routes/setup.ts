// Connections, checks and backups.
import { z } from 'zod';
import { confirmed } from '../auth.ts';
import { emptyReply } from '../fields.ts';
import {
  backupList,
  backupParams,
  checkList,
  connectionList,
  connectionName,
  mailConnection,
  squareConnection,
  squareOffer,
  squareToken,
  uspsConnection,
} from '../setup.ts';
import type { RouteTable } from './route.ts';

export const SETUP_ROUTES = {
  'GET /admin/connections': { reply: connectionList },
  'POST /admin/connections/square/check': {
    summary: 'Try a token, and list its locations',
    body: squareToken,
    reply: squareOffer,
  },
  'PUT /admin/connections/square': { body: squareConnection, reply: connectionList },
  'PUT /admin/connections/mail': {
    summary: 'Sends the owner a test first',
    body: mailConnection,
    reply: connectionList,
  },
  'PUT /admin/connections/usps': { body: uspsConnection, reply: connectionList },
  'DELETE /admin/connections/:name': {
    params: z.object({ name: connectionName }),
    body: confirmed,
    reply: connectionList,
  },
  'POST /admin/checks': { summary: 'Run the checks of `doctor`', reply: checkList },

  'GET /admin/backups': { reply: backupList },
  'POST /admin/backups': {
    summary: 'Start one, unless one is under way',
    status: 202,
    reply: backupList,
  },
  'POST /admin/backups/unlock': {
    summary: 'Let this session start downloads for five minutes',
    body: confirmed,
    reply: emptyReply,
  },
  'GET /admin/backups/:name': { params: backupParams, reply: 'application/gzip' },
} satisfies RouteTable;
