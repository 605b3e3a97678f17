import { resetOwner } from '../features/auth/index.ts';
import { withShop } from './with-shop.ts';

export async function run(args: string[]): Promise<void> {
  if (args.some((arg) => arg !== '--all')) {
    throw new Error('Usage: dungeon-shop reset-owner [--all]');
  }
  await withShop(process.stderr, async (deps) => {
    console.log(await resetOwner(deps, args.length > 0));
  });
}
