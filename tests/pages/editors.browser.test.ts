// Each kind of editor, with a clash, a lost reply, an expired session and Back, which reloads it.

import { randomUUID } from 'node:crypto';
import type { Page, Request } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import { hangArtwork } from '../support/artworks.ts';
import {
  button,
  expect,
  expectNoDialog,
  field,
  PHONE,
  test,
  toast,
  unfold,
} from '../support/browser.ts';
import { inDays, openRun } from '../support/launches.ts';
import { seedPaidOrders } from '../support/orders.ts';
import { newOwner } from '../support/owner-browser.ts';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { editSettings } from '../support/steps/shell.ts';

let shop: Shop;
let owner: ProductEditor;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await productEditor(shop);
});
afterAll(() => shop.close());

interface Form {
  name: string;
  /** Below /admin. */
  path: string | (() => Promise<string>);
  /** The button that opens it, if it is not on the page already. */
  opener?: string | RegExp;
  label: string;
  action?: string;
}

async function newTab(beside?: Page, expectedErrors = /ERR_FAILED/) {
  const page = await (beside?.context().newPage() ??
    newOwner(shop, { width: PHONE, expectedErrors }));
  page.on('dialog', (dialog) => void dialog.accept());
  return page;
}

/** The steps that any form has. */
async function stepsOf({ path, opener, label, action = 'Save' }: Form) {
  const url = new URL(typeof path === 'string' ? path : await path(), `${shop.url}/admin/`).href;
  const isWrite = (request: Request) => request.method() !== 'GET';
  const input = (page: Page) => field(page, label).first();
  const press = (page: Page) => button(page, action).click();
  async function reveal(page: Page) {
    // A dialog that is in the history comes back by itself.
    await input(page)
      .or(button(page, opener ?? action))
      .first()
      .waitFor({ state: 'attached' });
    if (opener && (await input(page).count()) === 0) await button(page, opener).click();
    await unfold(page);
    return input(page);
  }
  return {
    input,
    press,
    reveal,
    open: (page: Page) => page.goto(url).then(() => reveal(page)),
    async save(page: Page) {
      const reply = page.waitForResponse((response) => isWrite(response.request()));
      await press(page);
      expect((await reply).ok()).toBe(true);
      await expect.poll(() => page.evaluate(OWN_DRAFTS)).toBe(0);
      await expectNoDialog(page);
    },
    async loseReply(page: Page) {
      await page.route('**/api/admin/**', (route) =>
        isWrite(route.request()) ? route.fetch().then(() => route.abort()) : route.continue(),
      );
      const failure = page.waitForEvent('requestfailed', isWrite);
      await press(page);
      await failure;
      await page.unrouteAll({ behavior: 'wait' });
    },
    /** Another tab saves `theirs` after the form's last look, and before its own save arrives. */
    async saveSecond(page: Page, mine: string, theirs: string) {
      let first: Promise<unknown> | undefined;
      await page.route('**/api/admin/**', async (route) => {
        const body = route.request().postData();
        if (body?.includes(mine))
          await (first ??= route.fetch({ postData: body.replace(mine, theirs) }));
        await route.continue();
      });
      const refusal = page.waitForResponse((response) => response.status() === 409);
      await press(page);
      await refusal;
    },
  };
}

const OWN_DRAFTS = `Object.entries(localStorage).filter(([key, entries]) =>
  key.startsWith('draft ') && entries.includes(sessionStorage.tab)).length`;

const made = async (path: string, body: object) =>
  (await owner.post(path, body).expect(201)).body.id;
async function put(path: string, body: object) {
  const id = randomUUID();
  await owner.api.put(`/api/admin${path}/${id}`).send(body).expect(200);
  return id;
}
async function newEvent() {
  const { id } = await owner.create('For the table', { stock: '9' });
  return made('/events', { name: 'Con', items: [{ product: id, quantity: 1 }] });
}
const setting = (page: string, label: string, values?: Editor['values']): Editor => ({
  name: `the ${page} settings`,
  path: `settings/${page}`,
  label,
  values,
});
const order = async () => `orders/${(await seedPaidOrders(shop, 1, 'demo'))[0]}`;

interface Editor extends Form {
  /** Hers, and the other tab's. */
  values?: [string, string];
  expectedErrors?: RegExp;
}

const EDITORS: Editor[] = [
  {
    name: 'a product',
    path: async () => `products/${(await owner.create('Old')).id}`,
    label: 'Description',
  },
  {
    name: 'a category',
    path: 'products/categories',
    opener: /^Edit (Posters|Mine)$/,
    label: 'Name',
  },
  {
    name: 'a piece',
    path: async () => `gallery/${(await hangArtwork(owner.api)).id}`,
    label: 'Title',
  },
  {
    name: 'a series',
    path: async () => `series/${await made('/series', { title: 'Old' })}/details`,
    label: 'Title',
  },
  {
    name: 'a page',
    path: async () => `pages/${await made('/pages', { title: 'Old', slug: '', blocks: [] })}`,
    label: 'Title',
  },
  {
    name: 'an expense',
    path: async () =>
      `expenses/${await made('/expenses', { day: inDays(0), name: 'Old', amount: '5' })}`,
    label: 'What for',
  },
  {
    name: 'a deal',
    path: async () => `deals/${await made('/deals', { name: 'Old', kind: 'shipping' })}`,
    label: 'Name',
  },
  {
    name: 'a newsletter',
    path: async () =>
      `fans/news/${await put('/newsletters', { subject: 'Old', body: 'Hello', productIds: [] })}`,
    label: 'Subject',
    action: 'Save the draft',
  },
  {
    name: 'an appearance',
    path: () =>
      put('/appearances', {
        eventId: null,
        name: 'Expo',
        lastDay: '',
        url: null,
        firstDay: inDays(9),
        place: 'Old',
      }).then(() => 'appearances'),
    opener: 'Edit Expo',
    label: 'Place',
  },
  {
    name: 'an event',
    path: async () => `products/events/${await newEvent()}`,
    opener: 'Rename',
    label: 'Name',
  },
  { name: "an order's note", path: order, label: 'Your note', action: 'Save the note' },
  { name: 'About', path: '/about', opener: 'Edit Text', label: 'About text' },
  // The settings share one editor, so one page stands for each kind of form.
  setting('shop', 'Shop title'),
  {
    ...setting('look', 'Headline'),
    // Its preview may load while the session is gone, and a refusal cannot be shown in a frame.
    expectedErrors: /ERR_FAILED|^Framing .*frame-ancestors 'none'|status of 401 .*chrome-error:/,
  },
  setting('shipping', 'First item ($)', ['7.00', '8.00']),
  setting('menu', 'Link 1 label'),
  {
    ...setting('home', 'Heading'),
    path: () =>
      editSettings(shop, { homeBlocks: [{ kind: 'text', heading: 'Old', text: 'Hello' }] }).then(
        () => 'settings/home',
      ),
  },
  {
    ...setting('tax', 'Rate (%)', ['7.25', '8.25']),
    path: () =>
      owner.api
        .put('/api/admin/settings/tax')
        .send({ squareTaxes: false, taxRates: [{ state: 'MA', percent: '6' }] })
        .expect(200)
        .then(() => 'settings/tax'),
  },
  { ...setting('fans', 'Postal address'), path: 'fans/settings' },
];

test.for(EDITORS)(
  'the editor of $name loses nothing, and overwrites nothing unseen',
  async (editor) => {
    const [mine, theirs] = editor.values ?? ['Mine', 'Theirs'];
    const form = await stepsOf(editor);
    const page = await newTab(undefined, editor.expectedErrors);
    await (await form.open(page)).fill(mine);
    const cookies = await page.context().cookies();
    await page.context().clearCookies();
    const refusal = page.waitForResponse((response) => response.status() === 401);
    await form.press(page);
    await refusal;
    // First, so that the rest of this save cannot go out under the new session.
    await page.goto('/api/health');
    await page.context().addCookies(cookies);
    await page.goBack();
    await expect(await form.reveal(page)).toHaveValue(mine);

    await form.saveSecond(page, mine, theirs);
    await expect(page.getByRole('region', { name: 'Changed elsewhere' })).toContainText(theirs);
    await expect(form.input(page)).toHaveValue(mine);
    await page.unrouteAll({ behavior: 'wait' });

    await form.loseReply(page);
    await form.save(page);
    await expect(await form.open(page)).toHaveValue(mine);
  },
);

interface Maker extends Form {
  /** Gives the names of those that there are. */
  names: string;
  /** Whatever else it needs. */
  fill?: (page: Page) => Promise<unknown>;
}

const MAKERS: Maker[] = [
  {
    name: 'product',
    path: 'products/new',
    label: 'Name',
    names: 'select name from products',
    fill: (page) => field(page, 'Price').fill('5'),
  },
  {
    name: 'category',
    path: 'products/categories',
    opener: 'New category',
    label: 'Name',
    names: 'select name from categories',
  },
  {
    name: 'deal',
    path: 'deals/new',
    label: 'Name',
    names: 'select name from deals',
    fill: (page) => field(page, 'Kind').selectOption('shipping'),
  },
  {
    name: 'series',
    path: 'series/new',
    label: 'Title',
    action: 'Create',
    names: 'select title from series',
  },
  {
    name: 'page',
    path: 'pages/new',
    label: 'Title',
    action: 'Create',
    names: 'select title from own_pages',
  },
  {
    name: 'newsletter',
    path: 'fans/news/new',
    label: 'Subject',
    action: 'Save the draft',
    names: 'select subject from newsletters',
    fill: (page) => field(page, 'Message').fill('Hello'),
  },
  {
    name: 'appearance',
    path: 'appearances',
    opener: 'List a convention',
    label: 'Name',
    names: 'select name from appearances',
    async fill(page) {
      await field(page, 'First day').fill(inDays(20));
      await field(page, 'Place').fill('Salem');
    },
  },
];

test.for(MAKERS)(
  'a new $name is neither doubled nor put in the place of another',
  async (maker) => {
    const form = await stepsOf(maker);
    async function type(page: Page, name: string) {
      await form.input(page).fill(name);
      await maker.fill?.(page);
    }
    const page = await newTab();
    await form.open(page);
    await type(page, 'Tab 1');
    const other = await newTab(page);
    await expect(await form.open(other)).toHaveValue('');
    await type(other, 'Tab 2');
    await form.save(other);

    await form.loseReply(page);
    await page.goto('/api/health');
    await page.goBack();
    await expect(await form.reveal(page)).toHaveValue('Tab 1');
    await form.save(page);

    // A draft that she comes back to and gives another name is another thing.
    await expect(await form.open(page)).toHaveValue('');
    await type(page, 'Tab 3');
    await form.loseReply(page);
    await form.open(page);
    await type(page, 'Tab 4');
    await form.save(page);
    const rows = await shop.sql(
      `select name from (${maker.names}) as made (name) where name like 'Tab _' order by 1`,
    );
    expect(rows.map(({ name }) => name)).toEqual(['Tab 1', 'Tab 2', 'Tab 3', 'Tab 4']);
  },
);

test('a new event or run whose reply was lost is there once when she comes back', async () => {
  await owner.create('Badge', { stock: '9' });
  await owner.create('Plush');
  const page = await newTab();
  const event = await stepsOf({
    name: 'event',
    path: 'products/events/new',
    label: 'Name',
    action: 'Set these aside',
  });
  await (await event.open(page)).fill('Lost Con');
  await field(page, 'Badge').fill('9');
  await event.loseReply(page);
  await page.reload();
  await expect(toast(page, '“Lost Con” was saved after all')).toBeVisible();
  await expect(event.input(page)).toHaveValue('');

  const run = await stepsOf({
    name: 'run',
    path: 'runs/new',
    label: 'Ships by',
    action: 'Open the run',
  });
  await (await run.open(page)).fill(inDays(30));
  await field(page, 'Closes').fill(`${inDays(7)}T12:00`);
  await field(page, 'Find a product').fill('Plush');
  await button(page, 'Pick Plush').click();
  await run.loseReply(page);
  await page.reload();
  await run.save(page);
  expect((await owner.read('/preorders')).runs).toMatchObject([{ name: 'Plush' }]);
});

test('Duplicate and a restock happen once, though their first replies are lost', async () => {
  const { id } = await owner.create('Twice', { stock: '4' });
  const page = await newTab();
  const restock = await stepsOf({
    name: 'restock',
    path: 'products?q=Twice',
    opener: 'Restock Twice',
    label: 'How many more of Twice?',
    action: 'Add',
  });
  await (await restock.open(page)).fill('10');
  await restock.loseReply(page);
  await page.reload();
  await restock.save(page);
  expect((await owner.open(id)).variants).toMatchObject([{ stock: 14 }]);

  const copy = await stepsOf({
    name: 'copy',
    path: `products/${id}`,
    label: 'Name',
    action: 'Duplicate',
  });
  await copy.open(page);
  await copy.loseReply(page);
  await copy.save(page);
  expect((await owner.read('/products', { q: 'Twice' })).products).toHaveLength(2);
});

test("a run's forms keep their text through a reload, and its terms show a newer change", async () => {
  const run = await openRun(owner, (await owner.create('Soon')).id);
  const page = await newTab();
  for (const [opener, label] of [
    ['Delay', 'Reason'],
    ['Record a delivery', 'How many'],
    ['Change the terms', 'Cap'],
  ] as const) {
    await page.goto('/admin');
    const form = await stepsOf({ name: opener, path: `runs/${run.id}`, opener, label });
    await (await form.open(page)).fill('77');
    await page.reload();
    await expect(form.input(page)).toHaveValue('77');
  }
  await owner.api.patch(`/api/admin/preorders/${run.id}`).send({ cap: 88 }).expect(200);
  await button(page, 'Continue').click();
  await expect(page.getByRole('region', { name: 'Changed elsewhere' })).toContainText('88');

  await page.goto('/admin');
  await page.goto(`/admin/runs/${run.id}`);
  await button(page, 'Record a delivery').click();
  await page.getByLabel('How many').fill('3');
  const items = [{ product: (await run.read()).variants[0].id, quantity: 3 }];
  await owner.post(`/preorders/${run.id}/deliveries`, { id: randomUUID(), items }).expect(200);
  await button(page, 'Continue').click();
  await expect(
    page.getByLabel('These are not the 3 that were just recorded elsewhere'),
  ).toBeVisible();
  await expect(button(page, 'They are here')).toBeDisabled();
});

test('an address that she comes back to shows a newer one before replacing it', async () => {
  const path = await order();
  const form = await stepsOf({
    name: 'recipient',
    path,
    opener: 'Correct the address or email',
    label: 'Name',
  });
  const page = await newTab();
  await (await form.open(page)).fill('Mine');
  await owner.api.patch(`/api/admin/${path}`).send({ buyerName: 'Theirs' }).expect(200);
  await form.open(page);
  await form.press(page);
  await expect(page.getByRole('region', { name: 'Changed elsewhere' })).toContainText('Theirs');
  await button(page, 'Use this instead').click();
  await expect(form.input(page)).toHaveValue('Theirs');
});
