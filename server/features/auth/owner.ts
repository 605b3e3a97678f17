import { randomInt } from 'node:crypto';
import type * as z from 'zod';
import { only, type Queryable, type Transaction } from '../../../db/connection.ts';
import { owner, type OwnerRow } from '../../../db/schema/auth.ts';
import { newPassword, ownerEmail, secretAnswer } from '../../contract/auth.ts';
import { settingsSchema } from '../../contract/settings.ts';
import { transact } from '../../platform/changes.ts';
import { ConfigError, type OwnerConfig } from '../../platform/config.ts';
import type { Deps } from '../../platform/deps.ts';
import { forgetLoginAttempts } from '../../platform/rate-limit.ts';
import { pick } from '../../rules/pick.ts';
import { saveSettings } from '../settings/index.ts';
import { hashAnswer, hashPassword } from './hashes.ts';
import { endAllSessions } from './sessions.ts';

export const DEFAULT_EMAIL = 'owner@example.com';

export async function readOwner(db: Queryable): Promise<OwnerRow> {
  return only(await db.select().from(owner));
}

/** Easy to type on a phone: lower case, and no letters that look alike. */
function generateSecret(groups: number): string {
  const alphabet = 'abcdefghjkmnpqrstuvwxyz23456789';
  const letter = (): string => alphabet.charAt(randomInt(alphabet.length));
  return Array.from({ length: groups }, () => Array.from({ length: 5 }, letter).join('')).join('-');
}

function checked(setting: string, schema: z.ZodType<string>, value: string): string {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new ConfigError(`${setting} cannot be used. ${result.error.issues[0]?.message ?? ''}.`);
}

interface Login {
  row: typeof owner.$inferInsert;
  /** For the operator's eyes, once. It holds only the secrets that were generated. */
  notice: string;
}

async function makeLogin(given: OwnerConfig, fallbackEmail: string): Promise<Login> {
  const email = checked('OWNER_EMAIL', ownerEmail, given.email ?? fallbackEmail);
  const password = checked('OWNER_PASSWORD', newPassword, given.password ?? generateSecret(4));
  const answer = checked('SECRET_ANSWER', secretAnswer, given.answer ?? generateSecret(2));
  const [passwordHash, answerHash] = await Promise.all([
    hashPassword(password),
    hashAnswer(answer),
  ]);
  const notice = [
    "The owner's login, shown only this once. Click the heart in the header to use it.",
    `  Secret answer: ${given.answer ? '(as in SECRET_ANSWER)' : answer}`,
    `  Email: ${email}`,
    `  Password: ${given.password ? '(as in OWNER_PASSWORD)' : password}`,
  ].join('\n');
  return { row: { email, passwordHash, answerHash }, notice };
}

async function saveName(tx: Transaction, { name }: OwnerConfig): Promise<void> {
  if (!name) return;
  await saveSettings(tx, {
    artistName: checked('OWNER_NAME', settingsSchema.shape.artistName, name),
  });
}

/** At the first start. Returns what to tell the operator, or null if there was an owner already. */
export async function createOwnerIfMissing(deps: Deps): Promise<string | null> {
  if ((await deps.db.$count(owner)) > 0) return null;
  const { row, notice } = await makeLogin(deps.config.owner, DEFAULT_EMAIL);
  return transact(deps, async (tx) => {
    const created = await tx.insert(owner).values(row).onConflictDoNothing().returning();
    if (created.length === 0) return null;
    await saveName(tx, deps.config.owner);
    return notice;
  });
}

/** Sets a new password and answer, and ends every session. Returns what to tell the operator. */
export async function resetOwner(deps: Deps, withEmailAndName: boolean): Promise<string> {
  const [current] = await deps.db.select().from(owner);
  const given =
    current && !withEmailAndName
      ? pick(deps.config.owner, ['password', 'answer'])
      : deps.config.owner;
  const { row, notice } = await makeLogin(given, current?.email ?? DEFAULT_EMAIL);
  await transact(deps, async (tx) => {
    await tx
      .insert(owner)
      .values(row)
      .onConflictDoUpdate({ target: owner.id, set: { ...row, resetDigest: null } });
    await saveName(tx, given);
    await endAllSessions(tx);
    await forgetLoginAttempts(tx);
  });
  return notice;
}
