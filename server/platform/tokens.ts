import { randomBytes } from 'node:crypto';

/** For a link that nobody can guess. */
export function newToken(): string {
  return randomBytes(18).toString('base64url');
}
