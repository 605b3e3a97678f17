import { expect, onTestFinished, test } from 'vitest';
import { canvas, productEditor } from '../support/product-editor.ts';
import { shopper } from '../support/shopper.ts';
import { openSite } from '../support/site.ts';

test('killed before and after each write to Square, the shop ends with one item, one product and the right count', async () => {
  const site = await openSite();
  onTestFinished(site.close);
  const { square } = site;
  let copy = await site.start();
  const owner = await productEditor(copy);
  const { url } = (await owner.upload(await canvas(40, 40).png().toBuffer())).body;
  const { id } = await owner.create('Charm', { stock: '9' }, { pictures: [{ url, alt: '' }] });

  // The count and the picture go side by side, so those are held together.
  const rounds = [
    [square.gate('upsert', 'before')],
    [square.gate('upsert', 'after')],
    [square.gate('addImage', 'after'), square.gate('changeCounts', 'after')],
  ];
  await owner.post('/products/send-to-square', { ids: [id] }).expect(202);
  for (const [round, gates] of rounds.entries()) {
    await Promise.all(gates.map(({ reached }) => reached));
    await copy.stop('SIGKILL');
    // The first call never reaches Square.
    if (round > 0) for (const gate of gates) gate.release();
    square.forgetIdempotencyKeys();
    await site.outlastJobLocks();
    await site.sql(`update transfers set claimed_until = now(); update variants set recount_at = now() where recount_at is not null;
      select graphile_worker.add_job('send_products')`);
    copy = await site.start();
  }

  await expect
    .poll(() =>
      site.sql('select status from transfers where not exists (select from owed_changes)'),
    )
    .toEqual([{ status: 'done' }]);
  expect(square.items).toMatchObject([{ item_data: { image_ids: { length: 1 } } }]);
  expect(square.count(square.items[0]!.item_data.variations[0]!.id)).toBe(9);
  await expect.poll(() => shopper(copy).items()).toMatchObject([{ id, stock: 9 }]);
}, 120_000);
