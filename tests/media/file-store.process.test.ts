import { expect, onTestFinished, test } from 'vitest';
import { signIn } from '../support/owner.ts';
import type { ShopProcess } from '../support/process.ts';
import { gatedS3 } from '../support/s3-gate.ts';
import { noS3, s3Env } from '../support/s3.ts';
import { image, uploadScreenshot } from '../support/screenshots.ts';
import { shopper } from '../support/shopper.ts';
import { openSite } from '../support/site.ts';

const png = await image();

async function uploadPicture(shop: ShopProcess) {
  return (await signIn(shop)).post('/api/admin/media/pictures').attach('file', png, 'art.png');
}

test.skipIf(noS3)('selling goes on with the file store down, at the start or later', async () => {
  const { env, setGate } = await gatedS3();
  const site = await openSite();
  onTestFinished(site.close);
  const item = site.square.addItem({ stock: 5 });
  const shop = await site.start(env);

  async function expectOnlyUploadsToFail() {
    await uploadScreenshot(shop, png).expect(503, {
      error: 'Seems there was an issue. Message Dungeon Keeper directly please',
      code: 'UNAVAILABLE',
    });
    expect((await uploadPicture(shop)).status).toBe(503);
    await shop.api.get('/api/health').expect(200);
    const { body } = await shopper(shop).purchase(await site.idOf(item));
    await site.pay(body.paymentLink)(shop).expect(200);
    await expect.poll(() => site.historyOf(body.orderToken)).toEqual(['pending', 'paid']);
  }

  await expectOnlyUploadsToFail();
  setGate('open');
  await uploadScreenshot(shop, png).expect(201);
  setGate('cut');
  await expectOnlyUploadsToFail();
  expect(await shop.stop()).toBe(0);
});

test.for(['folder', 's3'])(
  'a picture in the %s store outlives its process',
  async (kind, { skip }) => {
    skip(kind === 's3' && noS3);
    const site = await openSite();
    onTestFinished(site.close);
    const env = kind === 's3' ? s3Env() : {};
    const first = await site.start(env);
    const { url } = (await uploadPicture(first)).body;
    const { body: picture } = await first.api.get(url).expect(200);
    await first.stop('SIGKILL');

    const second = await site.start(env);
    const reply = await second.api.get(url).expect(200).expect('Content-Type', 'image/webp');
    expect(reply.body).toEqual(picture);
  },
);
