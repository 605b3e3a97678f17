// Twenty large photographs, uploaded at once.
import { setTimeout as sleep } from 'node:timers/promises';
import { productEditor } from '../tests/support/product-editor.ts';
import { printHeading, printRow } from './figures.ts';
import { photographs } from './photographs.ts';
import type { Place } from './place.ts';
import { call } from './servers.ts';
import { stockShop } from './stocked-shop.ts';

const IDLE_MS = 10_000;

export async function measureMemory(place: Place): Promise<void> {
  const photos = await photographs(20, 6000, 8000);
  const shop = await (await stockShop(place, 200)).start();
  const owner = await productEditor(shop);
  await call(shop.url);

  const samples: number[] = [];
  const sampling = setInterval(async () => samples.push(await shop.residentMib()), 50);
  const startedAt = performance.now();
  await Promise.all(photos.map((photo) => owner.upload(photo).expect(201)));
  const seconds = (performance.now() - startedAt) / 1000;
  clearInterval(sampling);
  await sleep(IDLE_MS);

  printHeading('Twenty 6000 × 8000 uploads at once', 'Result');
  printRow('Time for all', `${Math.round(seconds)} s`);
  printRow('Peak memory, with the picture worker', `${Math.round(Math.max(...samples))} MiB`);
  printRow('Memory 10 s later', `${Math.round(await shop.residentMib())} MiB`);
  await shop.stop();
}
