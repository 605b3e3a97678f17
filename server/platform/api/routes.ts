import { sql } from 'drizzle-orm';
import { ShopError } from '../errors.ts';
import { PreparedReply, prepareJson } from '../prepared-reply.ts';
import type { Handlers } from './handlers.ts';

let document: PreparedReply<Record<string, unknown>> | undefined;

export const platformHandlers = {
  'GET /health': async ({ deps }) => {
    await deps.db.execute(sql`select`).catch(() => {
      throw new ShopError('UNAVAILABLE', 'The database is not answering');
    });
    return { status: 'ok' as const };
  },
  // Loaded on demand, with its library.
  'GET /openapi.json': async () =>
    (document ??= prepareJson((await import('./openapi.ts')).describeApi())),
} satisfies Partial<Handlers>;
