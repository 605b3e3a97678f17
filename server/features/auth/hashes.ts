import bcrypt from 'bcrypt';
import { digest } from '../../platform/digest.ts';

const COST = 12;

export function hashPassword(password: string): Promise<string> {
  return bcrypt.hash(password, COST);
}

export function passwordMatches(password: string, hash: string): Promise<boolean> {
  return bcrypt.compare(password, hash);
}

/** Ignores case and outer spaces. The digest keeps a long answer within bcrypt's 72 bytes. */
function normalise(answer: string): string {
  return digest(answer.normalize().trim().toLowerCase());
}

/** A phone curls the quotation marks that a computer types straight. */
function straighten(answer: string): string {
  return answer.replace(/[‘’ʼ`´]/g, "'").replace(/[“”]/g, '"');
}

function curl(answer: string): string {
  return straighten(answer)
    .replace(/(?<!\S)'/g, '‘')
    .replace(/(?<!\S)"/g, '“')
    .replaceAll("'", '’')
    .replaceAll('"', '”');
}

export function hashAnswer(answer: string): Promise<string> {
  return bcrypt.hash(normalise(straighten(answer)), COST);
}

/** An earlier release hashed the marks as they were typed, so those spellings are tried too. */
export async function answerMatches(answer: string, hash: string): Promise<boolean> {
  for (const spelling of new Set([straighten(answer), answer, curl(answer)])) {
    if (await bcrypt.compare(normalise(spelling), hash)) return true;
  }
  return false;
}
