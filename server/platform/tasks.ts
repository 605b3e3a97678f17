import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from './logger.ts';

/** Work that goes on beside requests. Its signal aborts when it ends, or when the shop stops. */
export interface Tasks {
  start<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
  /** Runs `step` again and again, with a rest in between. A failure is logged as "Could not …". */
  repeat(purpose: string, restMs: number, step: (signal: AbortSignal) => Promise<unknown>): void;
  stop(): Promise<void>;
}

export function createTasks(log: Logger): Tasks {
  const running = new Map<AbortController, Promise<unknown>>();
  const stopping = new AbortController();

  function start<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    if (stopping.signal.aborted) controller.abort();
    const result = work(controller.signal).finally(() => {
      running.delete(controller);
      controller.abort();
    });
    running.set(controller, result);
    return result;
  }

  return {
    start,
    repeat(purpose, restMs, step) {
      void start(async (signal) => {
        while (!signal.aborted) {
          await start(step).catch((err: unknown) => log.warn({ err }, `Could not ${purpose}`));
          await sleep(restMs, null, { signal }).catch(() => null);
        }
      });
    },
    async stop() {
      stopping.abort();
      for (const controller of running.keys()) controller.abort();
      while (running.size > 0) await Promise.allSettled(running.values());
    },
  };
}

/** Work under way, by key, so that whoever wants the same thing meanwhile shares it. */
export class SharedWork<Result> extends Map<string, Promise<Result>> {
  join(key: string, start: () => Promise<Result>): Promise<Result> {
    const work = this.get(key) ?? start().finally(() => this.delete(key));
    this.set(key, work);
    return work;
  }
}
