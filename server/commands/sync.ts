import { chooseSource, syncCatalog } from '../features/sync/index.ts';
import { ConfigError } from '../platform/config.ts';
import { withShop } from './with-shop.ts';

export async function run(): Promise<void> {
  await withShop(process.stderr, async (deps) => {
    if (!deps.catalogSource) {
      throw new ConfigError('There is nothing to sync: SQUARE_ACCESS_TOKEN is not set.');
    }
    await chooseSource(deps);
    console.log(`Products synced from Square: ${(await syncCatalog(deps)) ?? 0}`);
  });
}
