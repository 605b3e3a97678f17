/**
 * - `refused`: the service understood and said no, so nothing happened.
 * - `not_found`: it does not know the thing asked for, or not yet.
 * - `unavailable`: down, slow, throttled or unreadable, so the call may have taken effect.
 */
export type ProviderFailure = 'refused' | 'not_found' | 'unavailable';

/** A failure of an outside service. Its message is safe to log: no secret and no address. */
export class ProviderError extends Error {
  override readonly name = 'ProviderError';
  readonly failure: ProviderFailure;

  constructor(failure: ProviderFailure, message: string) {
    super(message);
    this.failure = failure;
  }
}
