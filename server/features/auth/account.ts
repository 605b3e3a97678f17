import { type Request, Router } from 'express';
import { owner, type OwnerRow } from '../../../db/schema/auth.ts';
import { emailChange, passwordChange, secretChange, type UserReply } from '../../contract/auth.ts';
import type { Settings } from '../../contract/settings.ts';
import type { Deps } from '../../platform/deps.ts';
import { parse, ShopError } from '../../platform/errors.ts';
import { refillPoints, spendPoint } from '../../platform/rate-limit.ts';
import { transact } from '../../platform/transact.ts';
import { saveSettings } from '../settings/index.ts';
import { hashAnswer, hashPassword, passwordMatches } from './hashes.ts';
import { readOwner } from './owner.ts';
import { endAllSessions, SESSION_COOKIE } from './sessions.ts';

/** Shares the login's allowance, so that a borrowed session gets no extra guesses. */
async function confirmPassword(deps: Deps, req: Request, password: string): Promise<void> {
  await spendPoint(deps, 'login', req);
  if (!(await passwordMatches(password, (await readOwner(deps.db)).passwordHash))) {
    const message = 'That is not your current password';
    throw new ShopError('BAD_INPUT', message, { fields: { currentPassword: message } });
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
    await tx.update(owner).set(login);
    if (settings) await saveSettings(tx, settings);
    await endAllSessions(tx, req.sessionID);
  });
}

export function accountRoutes(deps: Deps): Router {
  return Router()
    .put('/api/admin/account/password', async (req, res) => {
      const { currentPassword, newPassword } = parse(passwordChange, req.body);
      await confirmPassword(deps, req, currentPassword);
      await changeLogin(deps, req, { passwordHash: await hashPassword(newPassword) });
      res.json({});
    })
    .put('/api/admin/account/email', async (req, res) => {
      const { currentPassword, email } = parse(emailChange, req.body);
      await confirmPassword(deps, req, currentPassword);
      await changeLogin(deps, req, { email });
      res.json({});
    })
    .put('/api/admin/account/secret', async (req, res) => {
      const { currentPassword, question, answer } = parse(secretChange, req.body);
      await confirmPassword(deps, req, currentPassword);
      const answerHash = await hashAnswer(answer);
      await changeLogin(deps, req, { answerHash }, { secretQuestion: question });
      res.json({});
    })
    .delete('/api/admin/account/sessions', async (_req, res) => {
      await transact(deps, endAllSessions);
      res.clearCookie(SESSION_COOKIE).json({ user: null } satisfies UserReply);
    });
}
