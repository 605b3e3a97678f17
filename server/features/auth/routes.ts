import { promisify } from 'node:util';
import type { Request } from 'express';
import { SESSION_COOKIE, type UserReply } from '../../contract/auth.ts';
import type { Handlers } from '../../platform/api/handlers.ts';
import { announce } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { refillPoints, spendPoint } from '../../platform/rate-limit.ts';
import { readSettings } from '../settings/index.ts';
import { isOwner } from './guards.ts';
import { answerMatches } from './hashes.ts';
import { logIn } from './login.ts';
import { readOwner } from './owner.ts';
import { isSessionActive } from './sessions.ts';

const ANSWER_GOOD_FOR_MS = 10 * 60_000;

async function describeUser(deps: Deps, req: Request): Promise<UserReply> {
  if (!isOwner(req)) return { user: null };
  const [{ email }, { artistName }] = await Promise.all([readOwner(deps.db), readSettings(deps)]);
  return { user: { email, name: artistName } };
}

// Both steps are throttled by address and never by account, so strangers lock out only themselves.
export const loginHandlers = {
  'POST /auth/check-secret-answer': async ({ deps, req, body }) => {
    await spendPoint(deps, 'answer', req);
    const success = await answerMatches(body.answer, (await readOwner(deps.db)).answerHash);
    if (success) {
      // Saving a session that was ended during the slow check would sign it in again.
      if (isOwner(req) && !(await isSessionActive(deps, req.sessionID))) {
        await promisify(req.session.regenerate.bind(req.session))();
      }
      req.session.answeredUntil = Date.now() + ANSWER_GOOD_FOR_MS;
      await promisify(req.session.save.bind(req.session))();
      await refillPoints(deps, 'answer', req);
    }
    return { success };
  },
  'POST /auth/login': async ({ deps, req, res, body }) => {
    if ((req.session.answeredUntil ?? 0) < Date.now()) {
      throw new ShopError('SECRET_NOT_ANSWERED', 'Answer the secret question first');
    }
    await spendPoint(deps, 'login', req);
    // Passport reads the email and password from the request.
    req.body = body;
    await promisify(logIn(deps))(req, res);
    await refillPoints(deps, 'login', req);
    // Logging in again ends the browser's old session, which a socket may be using.
    await announce(deps.db, 'sessions');
    return describeUser(deps, req);
  },
  'POST /auth/logout': async ({ deps, req, res }) => {
    const wasOwner = isOwner(req);
    await promisify(req.session.destroy.bind(req.session))();
    if (wasOwner) await announce(deps.db, 'sessions');
    res.clearCookie(SESSION_COOKIE);
    return { user: null };
  },
  'GET /auth/me': ({ deps, req }) => describeUser(deps, req),
} satisfies Partial<Handlers>;
