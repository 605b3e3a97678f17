import { promisify } from 'node:util';
import type { Request, RequestHandler } from 'express';
import passport from 'passport';
import { Strategy as LocalStrategy } from 'passport-local';
import { SESSION_COOKIE, type UserReply } from '../../contract/auth.ts';
import type { Handlers } from '../../platform/api/handlers.ts';
import { announce } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { refillPoints, spendPoint } from '../../platform/rate-limit.ts';
import { readSettings } from '../settings/index.ts';
import { answerMatches, passwordMatches } from './hashes.ts';
import { readOwner } from './owner.ts';
import { isOwner, isSessionActive } from './sessions.ts';

/** The password is always compared, so that a wrong email takes as long as a wrong password. */
async function verify({ db }: Deps, email: string, password: string): Promise<{ id: number }> {
  const owner = await readOwner(db);
  const rightPassword = await passwordMatches(password, owner.passwordHash);
  if (!rightPassword || email !== owner.email) {
    throw new ShopError('BAD_CREDENTIALS', 'Incorrect login credentials');
  }
  return { id: owner.id };
}

/** Checks the body's email and password, and moves the browser to a new, signed-in session. */
function logIn(deps: Deps): RequestHandler {
  const authenticator = new passport.Passport();
  authenticator.serializeUser((user, done) => done(null, user));
  authenticator.use(
    new LocalStrategy({ usernameField: 'email' }, (email, password, done) => {
      verify(deps, email, password).then((user) => done(null, user), done);
    }),
  );
  return authenticator.authenticate('local') as RequestHandler;
}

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
      // The session's cookie is only ever set over https.
      const isProxyMute = deps.config.publicUrl.startsWith('https:') && !req.secure;
      throw new ShopError(
        'SECRET_NOT_ANSWERED',
        isProxyMute
          ? 'The proxy in front of the shop does not send X-Forwarded-Proto: https, so nobody can sign in. Tell whoever runs the server.'
          : 'Answer the secret question first',
      );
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
