import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createDatabase } from '../support/database.ts';
import { startFakeSquare } from '../support/fake-square/server.ts';
import { runCommand } from '../support/process.ts';
import { scratchFolders } from '../support/scratch.ts';
import { startShop } from '../support/shop.ts';
import { shopper } from '../support/shopper.ts';

const newFolder = scratchFolders();

test('after a restore, no order number that Square has seen is given out again', async () => {
  const [square, database, DATA_DIR] = [
    await startFakeSquare(),
    await createDatabase(),
    await newFolder(),
  ];
  onTestFinished(() => square.close().finally(database.drop));
  square.addItem();
  const stores = { DATABASE_URL: database.url, DATA_DIR };
  const file = path.join(await newFolder(), 'shop.tar.gz');
  const run = async (...args: string[]) =>
    expect((await runCommand(args, { env: stores })).code).toBe(0);

  async function checkOut(times: number) {
    const shop = await startShop({ background: false, env: { ...square.env, ...stores } });
    const { id } = (await shopper(shop).items())[0]!;
    for (let count = 0; count < times; count++) await shopper(shop).purchase(id).expect(200);
    await shop.close();
  }

  await checkOut(1);
  await run('backup', file);
  await checkOut(2);
  await run('restore', file, '--force');
  await checkOut(1);
  await run('restore', file, '--force');
  square.fail('searchOrders', 503);
  await checkOut(1);
  expect(square.orders.map((order) => order.reference_id)).toEqual([
    '1001',
    '1002',
    '1003',
    '1004',
    '11002',
  ]);
});
