import type { Progress } from '../features/backups/index.ts';

const QUIET_MS = 1000;

/** A line on standard error for each new stage, and then about one a second. */
export function printProgress(): Progress {
  let last = { stage: '', at: 0 };
  return (stage, done, total) => {
    if (stage === last.stage && done !== total && Date.now() - last.at < QUIET_MS) return;
    last = { stage, at: Date.now() };
    console.error(`${stage}: ${done}${total === undefined ? '...' : ` of ${total}`}`);
  };
}
