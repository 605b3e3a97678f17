import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findSurplus, nameFor } from '../../server/features/backups/kept.ts';
import { OWNER } from '../support/owner.ts';
import { productEditor } from '../support/product-editor.ts';
import { startShop } from '../support/shop.ts';

const DAY_MS = 86_400_000;

test('after any number of nights, five days and four weeks are kept', () => {
  let kept: { name: string; createdAt: Date }[] = [];
  for (let night = 0; night < 100; night++) {
    const createdAt = new Date(Date.UTC(2027, 0, 1 + night, 8));
    kept.unshift({ name: nameFor(createdAt), createdAt });
    kept = kept.filter((one) => !findSurplus(kept).includes(one));
  }
  expect(
    kept.map(({ createdAt }) => (Number(kept[0]!.createdAt) - Number(createdAt)) / DAY_MS),
  ).toEqual([0, 1, 2, 3, 4, 10, 17]);
});

test('an old backup is warned of, and the next is made once, without it, and spoils nothing if it fails', async () => {
  const shop = await startShop({ background: false });
  onTestFinished(shop.close);
  const { storage } = shop.deps;
  const owner = await productEditor(shop);
  const old = nameFor(new Date(Date.now() - 3 * DAY_MS));
  await storage.put(`backups/${old}`, Buffer.from('THE EARLIER ONE'));
  expect((await owner.read('/overview')).isBackupOld).toBe(true);
  await shop.chore('nightly_backup');
  expect((await owner.read('/backups')).isRunning).toBe(true);

  // The store keeps something else than it was given.
  const put = storage.put.bind(storage);
  vi.spyOn(storage, 'put').mockImplementationOnce((key) => put(key, Buffer.from('spoilt')));
  await expect(shop.chore('make_backup')).rejects.toThrow('did not give back');
  expect(await owner.read('/backups')).toMatchObject({
    backups: [{ name: old }],
    failure: expect.stringContaining('did not give back'),
  });

  await Promise.all([shop.chore('make_backup'), shop.chore('make_backup')]);
  const { backups, failure } = await owner.read('/backups');
  expect([backups.length, failure, (await owner.read('/overview')).isBackupOld]).toEqual([
    2,
    null,
    false,
  ]);
  expect(
    String(gunzipSync(await buffer((await storage.get(`backups/${backups[0].name}`))!.body))),
  ).not.toContain('THE EARLIER ONE');

  const path = `/api/admin/backups/${backups[0].name}`;
  await shop.api.get(path).expect(401);
  await shop.api.get(`/backups/${backups[0].name}`).expect(404);
  await owner.api.get(path).expect(403);
  await owner.post('/backups/unlock', { currentPassword: OWNER.password }).expect(200);
  await owner.api.get(path).expect(200).expect('Content-Length', String(backups[0].size));
});
