import { checkKey } from '../adapters/storage/checks.ts';
import { checkArchive, restore } from '../features/backups/index.ts';
import { printProgress } from './print-progress.ts';
import { withStores } from './with-shop.ts';

export async function run(args: string[]): Promise<void> {
  const force = args.includes('--force');
  const [file, ...others] = args.filter((arg) => arg !== '--force');
  if (!file || file.startsWith('-') || others.length > 0) {
    throw new Error('Usage: dungeon-shop restore FILE [--force]');
  }
  const progress = printProgress();
  const archive = await checkArchive(file, checkKey, progress);
  await withStores(async (stores) => {
    const { rows, files } = await restore(stores, archive, { force, progress });
    const { createdAt } = archive.manifest;
    console.log(`Restored the backup of ${createdAt}. Rows: ${rows}. Files: ${files}.`);
  });
}
