import { readTillJob } from '../features/events/index.ts';
import { chooseSource, syncEverything } from '../features/sync/index.ts';
import { ConfigError } from '../platform/config.ts';
import { queueJob } from '../platform/jobs.ts';
import { withShop } from './with-shop.ts';

export async function run(): Promise<void> {
  await withShop(process.stderr, async (deps) => {
    const square = deps.catalogSource;
    if (!square) {
      throw new ConfigError('There is nothing to sync: SQUARE_ACCESS_TOKEN is not set.');
    }
    await chooseSource(deps);
    const count = await deps.tasks.start((signal) => syncEverything(deps, square, signal));
    await queueJob(deps.db, readTillJob, null);
    console.log(`Products synced from Square: ${count}`);
  });
}
