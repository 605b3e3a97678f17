import type { Page } from '@playwright/test';
import { afterAll, beforeAll, describe } from 'vitest';
import {
  button,
  DESKTOP,
  expect,
  expectAccessible,
  newVisitor,
  test,
  toast,
} from '../support/browser.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { editSettings, shortWav } from '../support/steps/shell.ts';

const FAREWELL = "That's the whole song. Bye now, and don't pick at it.";
const MEDIA = '/media/00000000-0000-4000-8000-000000000000';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop();
});
afterAll(() => shop.close());

const bandage = (page: Page) => button(page, "Play the bandage's song");
const meltdown = (page: Page) => page.getByAltText('A total meltdown');

/** Puts a meter in front of the speakers. Returns a reading of whether any sound reaches them. */
async function listenTo(page: Page) {
  await page.addInitScript(`{
    let meter;
    window.AudioContext = class extends AudioContext {
      get destination() { return (meter = new AnalyserNode(this, { fftSize: 32768 })); }
    };
    window.isSounding = () => {
      const samples = new Float32Array(32768);
      if (meter?.context.state === 'running') meter.getFloatTimeDomainData(samples);
      return samples.some((sample) => Math.abs(sample) > 0.02);
    };
  }`);
  return () => page.evaluate('isSounding()');
}

test('the IV bag hangs from 768 px, and no prop covers the content or is printed', async () => {
  const page = await newVisitor(shop.url, { width: 767 });
  const bag = page.locator('img[src="/shell/iv-bag.svg"]');
  await page.goto('/shop/stickers');
  const cards = page.getByRole('main').getByRole('list').last();
  await expect(cards).toBeVisible();
  await expect(bag).toBeHidden();

  for (const width of [768, DESKTOP]) {
    await page.setViewportSize({ width, height: 800 });
    await expect(bag).toBeVisible();
    const content = (await cards.boundingBox())!;
    const hanging = (await bag.boundingBox())!;
    const stuck = (await bandage(page).boundingBox())!;
    expect(hanging.x + hanging.width).toBeLessThanOrEqual(content.x + 0.5);
    expect(stuck.x >= content.x + content.width || stuck.y >= content.y + content.height).toBe(
      true,
    );
  }
  await page.emulateMedia({ media: 'print' });
  for (const prop of [bag, bandage(page), button(page, 'meltdown')]) {
    await expect(prop).toBeHidden();
  }
});

test('the bandage plays its tune once at a time, and says goodbye', async () => {
  const page = await newVisitor(shop.url);
  const isSounding = await listenTo(page);
  await page.clock.install();
  await page.goto('/shop');
  await bandage(page).press('Enter');
  await expect(toast(page, 'Audio playing')).toBeVisible();
  await bandage(page).click();
  await expect(toast(page, 'Shut up and listen to the music')).toBeVisible();
  await expect.poll(isSounding).toBe(true);
  await page.clock.fastForward(30_000);
  await expect(toast(page, FAREWELL)).toBeVisible();
  await expect.poll(isSounding).toBe(false);
});

test('meltdown is loud, holds still under reduced motion, and ends', async () => {
  const page = await newVisitor(shop.url);
  const isSounding = await listenTo(page);
  await page.clock.install();
  await page.goto('/shop');
  await button(page, 'meltdown').press('Enter');
  await expect(meltdown(page)).toHaveAttribute('src', /^\/shell\/meltdown-\d\.svg$/);
  await expect(meltdown(page)).toHaveCSS('animation-name', 'none');
  await expect.poll(isSounding).toBe(true);
  await expectAccessible(page);
  await page.clock.fastForward(10_000);
  await expect(meltdown(page)).toBeHidden();
  await expect.poll(isSounding).toBe(false);
});

test('a prop whose code fails to download says so, and leaves the page alone', async () => {
  const page = await newVisitor(shop.url, { expectedErrors: /ERR_FAILED/ });
  await page.route('**/assets/{meltdown,tune}-*.js', (route) => route.abort());
  await page.goto('/shop');
  await button(page, 'meltdown').click();
  await expect(toast(page, "That didn't load")).toBeVisible();
  await expect(button(page, 'meltdown')).toBeEnabled();
  await bandage(page).click();
  await expect(toast(page, 'Failed to play audio')).toBeVisible();
});

describe("with the owner's own pictures and sounds", () => {
  beforeAll(() =>
    editSettings(shop, {
      ivBagPicture: `${MEDIA}/1.webp`,
      bandagePicture: `${MEDIA}/2.webp`,
      meltdownPictures: [`${MEDIA}/3.webp`],
      bandageTrack: `${MEDIA}/sound.wav`,
      meltdownClip: `${MEDIA}/sound.mp3`,
    }),
  );

  async function visit() {
    const page = await newVisitor(shop.url);
    await page.route('**/media/**', (route) => route.fulfill({ body: 'damaged' }));
    await page.clock.install();
    await page.goto('/shop');
    return page;
  }

  test('the bandage reports a damaged track, and plays a sound one', async () => {
    const page = await visit();
    await expect(page.locator(`img[src="${MEDIA}/1.webp"]`)).toBeAttached();
    await expect(bandage(page).locator('img')).toHaveAttribute('src', `${MEDIA}/2.webp`);
    await bandage(page).click();
    await expect(toast(page, 'Failed to play audio')).toBeVisible();

    await page.route(`**${MEDIA}/sound.wav`, (route) => route.fulfill({ body: shortWav() }));
    await bandage(page).click();
    await expect(toast(page, FAREWELL)).toBeVisible();
  });

  test('meltdown lasts ten seconds though its clip fails, and only then starts again', async () => {
    const page = await visit();
    await button(page, 'meltdown').click();
    await expect(meltdown(page)).toHaveAttribute('src', `${MEDIA}/3.webp`);
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await expect(meltdown(page)).toBeHidden();

    await button(page, 'meltdown').press('Enter');
    await page.clock.runFor(9_900);
    await page.keyboard.press('Enter');
    await expect(meltdown(page)).toBeVisible();
    await page.clock.runFor(100);
    await expect(meltdown(page)).toBeHidden();
  });
});
