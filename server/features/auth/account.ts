import type { Request } from 'express';
import { owner, type OwnerRow } from '../../../db/schema/auth.ts';
import { SESSION_COOKIE } from '../../contract/auth.ts';
import type { Settings } from '../../contract/settings.ts';
import type { Handlers } from '../../platform/api/handlers.ts';
import { transact } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { badField } from '../../platform/errors.ts';
import { refillPoints, spendPoint } from '../../platform/rate-limit.ts';
import { saveSettings } from '../settings/index.ts';
import { hashAnswer, hashPassword, passwordMatches } from './hashes.ts';
import { readOwner } from './owner.ts';
import { endAllSessions } from './sessions.ts';

/** Shares the login's allowance, so that a borrowed session gets no extra guesses. */
export async function confirmPassword(deps: Deps, req: Request, password: string): Promise<void> {
  await spendPoint(deps, 'login', req);
  if (!(await passwordMatches(password, (await readOwner(deps.db)).passwordHash))) {
    throw badField('currentPassword', 'That is not your current password');
  }
  await refillPoints(deps, 'login', req);
}

/** Ends every session but the one that asked. */
async function changeLogin(
  deps: Deps,
  req: Request,
  login: Partial<OwnerRow>,
  settings?: Partial<Settings>,
): Promise<void> {
  await transact(deps, async (tx) => {
    await tx.update(owner).set({ ...login, resetDigest: null });
    if (settings) await saveSettings(tx, settings);
    await endAllSessions(tx, req.sessionID);
  });
}

export const accountHandlers = {
  'PUT /admin/account/password': async ({ deps, req, body }) => {
    await confirmPassword(deps, req, body.currentPassword);
    await changeLogin(deps, req, { passwordHash: await hashPassword(body.newPassword) });
    return {};
  },
  'PUT /admin/account/email': async ({ deps, req, body }) => {
    await confirmPassword(deps, req, body.currentPassword);
    await changeLogin(deps, req, { email: body.email });
    return {};
  },
  'PUT /admin/account/secret': async ({ deps, req, body }) => {
    await confirmPassword(deps, req, body.currentPassword);
    const answerHash = await hashAnswer(body.answer);
    await changeLogin(deps, req, { answerHash }, { secretQuestion: body.question });
    return {};
  },
  'DELETE /admin/account/sessions': async ({ deps, res }) => {
    await transact(deps, endAllSessions);
    res.clearCookie(SESSION_COOKIE);
    return { user: null };
  },
} satisfies Partial<Handlers>;
