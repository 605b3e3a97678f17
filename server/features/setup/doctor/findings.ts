import { messageOf } from '../../../platform/logger.ts';
import type { Finding } from '../../../contract/setup.ts';

export type Check = AsyncIterable<Finding>;

/** For each call to an outside service. */
export const TIMEOUT_MS = 30_000;

export const ok = (text: string): Finding => ({ level: 'ok', text });
export const note = (text: string): Finding => ({ level: 'note', text });
export const fault = (text: string): Finding => ({ level: 'FIX', text });

/** What to do about an error whose message matches. */
type Remedy = [message: RegExp, advice: string];

/** The first advice that fits, and then the error's own words. */
export function diagnose(error: unknown, remedies: Remedy[], otherwise: string): Finding {
  const message = messageOf(error);
  const advice = remedies.find(([pattern]) => pattern.test(message))?.[1] ?? otherwise;
  return fault(`${advice} [${message}]`);
}
