import { messageOf } from '../../../platform/logger.ts';
import type { Finding } from '../../../contract/setup.ts';

export interface Found extends Finding {
  /** Replaces a text that names the server's settings, when the owner made the connection herself. */
  forOwner?: string;
}

export type Check = AsyncIterable<Found>;

/** For each call to an outside service. */
export const TIMEOUT_MS = 30_000;

export const ok = (text: string): Finding => ({ level: 'ok', text });
export const note = (text: string, forOwner?: string): Found => ({ level: 'note', text, forOwner });
export const fault = (text: string, forOwner?: string): Found => ({ level: 'FIX', text, forOwner });

/** What to do about an error whose message matches. */
type Remedy = [message: RegExp, advice: string];

/** The first advice that fits, and then the error's own words. */
export function diagnose(
  error: unknown,
  remedies: Remedy[],
  otherwise: string,
  forOwner?: string,
): Found {
  const message = messageOf(error);
  const advice = remedies.find(([pattern]) => pattern.test(message))?.[1] ?? otherwise;
  return fault(`${advice} [${message}]`, forOwner && `${forOwner} [${message}]`);
}
