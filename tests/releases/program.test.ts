import { expect, onTestFinished, test } from 'vitest';
import { createDatabase } from '../support/database.ts';
import { openDriver } from './driver.ts';
import { PINNED, PROGRAM, replay } from './replay.ts';

test.each(PINNED)(
  'a program written for release $name gets all that it got',
  async ({ release }) => {
    const database = await createDatabase({ empty: true });
    const driver = await openDriver({ release, databaseUrl: database.url });
    onTestFinished(() => driver.close().finally(database.drop));

    await expect(replay(driver, PROGRAM)).resolves.toBeUndefined();
  },
);
