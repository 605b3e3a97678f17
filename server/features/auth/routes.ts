import { promisify } from 'node:util';
import { type Request, type RequestHandler, Router } from 'express';
import { loginRequest, secretAnswerRequest, type UserReply } from '../../contract/auth.ts';
import { announce } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { parse, ShopError } from '../../platform/errors.ts';
import { refillPoints, spendPoint } from '../../platform/rate-limit.ts';
import { specRoute } from '../../platform/spec-route.ts';
import { readSettings } from '../settings/index.ts';
import { isOwner } from './guards.ts';
import { answerMatches } from './hashes.ts';
import { logIn } from './login.ts';
import { readOwner } from './owner.ts';
import { isSessionActive, SESSION_COOKIE, withSession } from './sessions.ts';

const ANSWER_GOOD_FOR_MS = 10 * 60_000;

async function describeUser(deps: Deps, req: Request): Promise<UserReply> {
  if (!isOwner(req)) return { user: null };
  const [{ email }, { artistName }] = await Promise.all([readOwner(deps.db), readSettings(deps)]);
  return { user: { email, name: artistName } };
}

// Both steps are throttled by address and never by account, so strangers lock out only themselves.
export function authRoutes(deps: Deps): Router {
  const router = Router();
  const session = withSession(deps);

  specRoute(deps, router, '/auth/check-secret-answer').post(session, async (req, res) => {
    const { answer } = parse(secretAnswerRequest, req.body);
    await spendPoint(deps, 'answer', req);
    const success = await answerMatches(answer, (await readOwner(deps.db)).answerHash);
    if (success) {
      // Saving a session that was ended during the slow check would sign it in again.
      if (isOwner(req) && !(await isSessionActive(deps, req.sessionID))) {
        await promisify(req.session.regenerate.bind(req.session))();
      }
      req.session.answeredUntil = Date.now() + ANSWER_GOOD_FOR_MS;
      await promisify(req.session.save.bind(req.session))();
      await refillPoints(deps, 'answer', req);
    }
    res.json({ success });
  });

  const passGate: RequestHandler = async (req, _res, next) => {
    req.body = parse(loginRequest, req.body);
    if ((req.session.answeredUntil ?? 0) < Date.now()) {
      throw new ShopError('SECRET_NOT_ANSWERED', 'Answer the secret question first');
    }
    await spendPoint(deps, 'login', req);
    next();
  };

  router.post('/api/auth/login', session, passGate, logIn(deps), async (req, res) => {
    await refillPoints(deps, 'login', req);
    // Logging in again ends the browser's old session, which a socket may be using.
    await announce(deps.db, 'sessions');
    res.json(await describeUser(deps, req));
  });

  router.post('/api/auth/logout', session, async (req, res) => {
    const wasOwner = isOwner(req);
    await promisify(req.session.destroy.bind(req.session))();
    if (wasOwner) await announce(deps.db, 'sessions');
    res.clearCookie(SESSION_COOKIE).json({ user: null } satisfies UserReply);
  });

  router.get('/api/auth/me', session, async (req, res) => {
    res.json(await describeUser(deps, req));
  });

  return router;
}
