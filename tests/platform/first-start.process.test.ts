import { expect, onTestFinished, test } from 'vitest';
import { DEMO_CATALOG } from '../../db/demo/products.ts';
import { createDatabase } from '../support/database.ts';
import { signIn } from '../support/owner.ts';
import { printedLogin } from '../support/process.ts';
import { noS3, s3Env } from '../support/s3.ts';
import { image, uploadScreenshot } from '../support/screenshots.ts';
import { shopper } from '../support/shopper.ts';
import { openSite } from '../support/site.ts';

test.skipIf(noS3)('three copies that start at once on nothing become one shop', async () => {
  const site = await openSite(await createDatabase({ empty: true }));
  onTestFinished(site.close);
  const noSquare = Object.fromEntries(Object.keys(site.square.env).map((name) => [name, '']));
  const env = { ...noSquare, ...s3Env() };
  const copies = await Promise.all([1, 2, 3].map(() => site.start(env)));

  const printed = copies.map((copy) => copy.output()).join('');
  expect(printed.match(/Password: /g)).toHaveLength(1);
  const { cookie } = await signIn(copies[0]!, printedLogin(printed));

  const [items, ...others] = await Promise.all(copies.map((copy) => shopper(copy).items()));
  expect(items).toHaveLength(DEMO_CATALOG.flatMap(({ products }) => products).length);
  expect(others).toEqual([items, items]);

  // The first uploads race to create the bucket.
  const png = await image();
  const uploads = await Promise.all(copies.map((copy) => uploadScreenshot(copy, png).expect(201)));
  for (const [index, { body }] of uploads.entries()) {
    const neighbour = copies.at(index - 1)!;
    const download = await neighbour.api.get(body.url).set({ cookie }).expect(200);
    expect(download.body).toEqual(png);
  }
});
