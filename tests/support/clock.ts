import { setImmediate } from 'node:timers/promises';
import { clock } from '../../server/platform/clock.ts';

const timers = new Set<{ due: number; action: () => void }>();
let now = 0;

/**
 * In this process, a time limit then runs out only by `moveClock`, however busy the machine is,
 * and a retry does not pause. The date is not affected: set that with `vi.setSystemTime`.
 */
export function stopClock() {
  timers.clear();
  clock.sleep = (_ms, value, options) => setImmediate(value, options);
  clock.after = (ms, action) => {
    const timer = { due: now + ms, action };
    timers.add(timer);
    return () => void timers.delete(timer);
  };
}

export function moveClock(ms: number) {
  now += ms;
  for (const timer of [...timers].sort((a, b) => a.due - b.due)) {
    if (timer.due <= now && timers.delete(timer)) timer.action();
  }
}
