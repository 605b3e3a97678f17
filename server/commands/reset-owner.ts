import { resetOwner } from '../features/auth/index.ts';
import { withShop } from './with-shop.ts';

export async function run(): Promise<void> {
  await withShop(process.stderr, async (deps) => {
    console.log(await resetOwner(deps));
  });
}
