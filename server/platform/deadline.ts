import { setMaxListeners } from 'node:events';
import { clock } from './clock.ts';

/** Aborts after a time, or sooner with `parent`. */
export function deadline(ms: number, parent?: AbortSignal): AbortSignal {
  // Not AbortSignal.any, which on Node 20 lets a timeout be collected before it fires.
  const controller = new AbortController();
  const abort = (): void => {
    cancel();
    parent?.removeEventListener('abort', abort);
    controller.abort();
  };
  const cancel = clock.after(ms, abort);
  // A listener stays until its time is up, so a busy parent has many without any leak.
  if (parent) setMaxListeners(0, parent);
  if (parent?.aborted) abort();
  else parent?.addEventListener('abort', abort);
  return controller.signal;
}

/** Null if `work` takes longer. It goes on regardless. */
export function waitAtMost<Result>(ms: number, work: Promise<Result>): Promise<Result | null> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => resolve(null));
    void work.then(resolve, reject).finally(cancel);
  });
}
