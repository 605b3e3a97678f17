import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { differences, fillIn, type Values } from './compare.ts';
import type { Action, Driver } from './driver.ts';

export const PROGRAM = 'program.json';
export const RESTORED = 'restored.json';
const PATIENCE_MS = 20_000;

export type Step = Action & {
  /** The reply follows work in the background, so the step is repeated until it comes. */
  waits?: true;
  reply?: unknown;
};

export const PINNED = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => ({ name, release: path.join(import.meta.dirname, name) }));

export function startingValues({ square, usps }: Driver): Values {
  return new Map([
    ['<square>', square.url],
    ['<usps>', usps.url],
  ]);
}

/** Performs an action until `objections` has none to its reply, or only once unless it `waits`. */
export async function performStep(
  driver: Driver,
  step: Step,
  objections: (reply: unknown) => string[],
) {
  const deadline = Date.now() + PATIENCE_MS;
  let found = ['No reply came'];
  for (;;) {
    const reply = await driver.perform(step);
    if (reply !== undefined || !step.waits) found = objections(reply);
    if (found.length === 0) return reply;
    if (!step.waits || Date.now() > deadline) throw new Error(found.join('\n'));
    await sleep(20);
  }
}

/** Rejects at the first step whose reply has lost or changed something. */
export async function replay(driver: Driver, recording: string) {
  const steps: Step[] = JSON.parse(await readFile(path.join(driver.folder, recording), 'utf8'));
  let values = startingValues(driver);
  for (const [place, { reply: recorded, ...step }] of steps.entries()) {
    await performStep(driver, fillIn(step as Step, values), (reply) => {
      const learned = new Map(values);
      const found = differences(recorded, reply, learned);
      if (found.length === 0) values = learned;
      return found;
    }).catch(({ message }: Error) => {
      throw new Error(`Step ${place + 1} of ${recording}, ${JSON.stringify(step)}:\n${message}`);
    });
  }
}
