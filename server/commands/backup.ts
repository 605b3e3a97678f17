import { backUp } from '../features/backups/index.ts';
import { printProgress } from './print-progress.ts';
import { withStores } from './with-shop.ts';

export async function run([file, ...others]: string[]): Promise<void> {
  if (!file || file.startsWith('-') || others.length > 0) {
    throw new Error('Usage: dungeon-shop backup FILE');
  }
  await withStores(async (stores) => {
    const { rows, files } = await backUp(stores, file, printProgress());
    console.log(`Backed up to ${file}. Rows: ${rows}. Files: ${files}.`);
  });
}
