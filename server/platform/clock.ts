import { setTimeout as sleep } from 'node:timers/promises';

/** Times the limits and retries of outside calls. It is an object so that tests can move it. */
export const clock = {
  sleep,
  /** Returns the function that cancels. */
  after(ms: number, action: () => void): () => void {
    const timer = setTimeout(action, ms).unref();
    return () => clearTimeout(timer);
  },
};
