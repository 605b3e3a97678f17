import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sweepScreenshotsJob } from '../../server/features/content/reports/screenshots.ts';
import { queueJob } from '../../server/platform/jobs.ts';
import { signIn } from '../support/owner.ts';
import { fileReport, image, storedKeys, uploadScreenshot } from '../support/screenshots.ts';
import { type Shop, startShop } from '../support/shop.ts';

const png = await image();
let shop: Shop;
let owner: Awaited<ReturnType<typeof signIn>>;
beforeAll(async () => {
  shop = await startShop();
  owner = await signIn(shop);
});
afterAll(() => shop.close());

const upload = async () => (await uploadScreenshot(shop, png).expect(201)).body;
const list = async (query = {}) =>
  (await owner.get('/api/admin/reports').query(query).expect(200)).body;
const idsOf = ({ reports }: { reports: { id: string }[] }) => reports.map(({ id }) => id);

test('the owner reads a report with its screenshots, whatever imageSizes claims', async () => {
  const screenshots = [(await upload()).url, (await upload()).url, (await upload()).url];
  const sent = { name: '<b>Rat</b> 🐀', issue: 'x'.repeat(500), screenshots };
  const { body } = await fileReport(shop, { ...sent, imageSizes: [9e9, -1] }).expect(200);
  expect((await list()).reports[0]).toMatchObject({ id: body.id, ...sent, done: false });
});

test('only the issue is required, and the path answers without /api', async () => {
  await shop.api.post('/issues/report-issue').send({ issue: ' Damp ' }).expect(200);
  expect((await list()).reports[0]).toMatchObject({ name: '', issue: 'Damp', screenshots: [] });
});

test.for([
  [{ issue: undefined }, 'Issue is required'],
  [{ issue: ' \n' }, 'Issue is required'],
  [{ issue: 'x'.repeat(501) }, 'Issue must be at most 500 characters'],
  [{ issue: 'a\0b' }, 'Issue holds a character that is not allowed'],
  [{ name: 7 }, 'Name must be text'],
  [{ screenshots: 'a' }, 'screenshots must be a list of URLs'],
  [{ screenshots: ['a', 'b', 'c', 'd'] }, 'You can only upload 3 images max'],
] as const)('bad input is explained (%#)', async ([report, error]) => {
  expect((await fileReport(shop, report).expect(400)).body.error).toBe(error);
});

test('a screenshot must be one that the shop issued, and a refusal uses none up', async () => {
  const { url } = await upload();
  const before = await list();
  for (const other of [
    'https://elsewhere.example/a.png',
    `https://elsewhere.example${url}`,
    `/api/admin/screenshots/${randomUUID()}`,
    '/api/admin/screenshots/../reports',
    url,
    null,
  ]) {
    const { body } = await fileReport(shop, { screenshots: [url, other] }).expect(400);
    expect(body.error).toContain("isn't one of ours");
  }
  expect(await list()).toEqual(before);
  await fileReport(shop, { screenshots: [url] }).expect(200);
});

test('of reports that race for one screenshot, one gets it', async () => {
  const screenshots = [(await upload()).url];
  const replies = await Promise.all([1, 2, 3, 4].map(() => fileReport(shop, { screenshots })));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
});

test('the list runs newest first, a page at a time', async () => {
  await shop.sql(`insert into reports (issue) select 'Rat ' || n from generate_series(1, 25) n`);
  const first = await list();
  const second = await list({ cursor: first.cursor });
  expect(first.reports).toHaveLength(20);
  expect(second.cursor).toBeUndefined();
  const reports = await shop.sql('select id from reports order by number desc');
  expect([...idsOf(first), ...idsOf(second)]).toEqual(idsOf({ reports }));
  await owner.get('/api/admin/reports?cursor=99999999999').expect(400);
});

test('a report is marked done and undone', async () => {
  const { id } = (await fileReport(shop).expect(200)).body;
  const mark = (done: unknown) => owner.patch(`/api/admin/reports/${id}`).send({ done });
  await mark(true).expect(200);
  expect(idsOf(await list({ done: true }))).toEqual([id]);
  expect(idsOf(await list({ done: false }))).not.toContain(id);
  await mark(false).expect(200);
  expect(idsOf(await list({ done: false }))).toContain(id);
  await mark('yes').expect(400);
  await owner.patch(`/api/admin/reports/${randomUUID()}`).send({ done: true }).expect(404);
});

test('a deleted report takes its files with it', async () => {
  const { url, fullPath } = await upload();
  const { id } = (await fileReport(shop, { screenshots: [url] }).expect(200)).body;
  await owner.delete(`/api/admin/reports/${id}`).expect(200);
  expect(idsOf(await list())).not.toContain(id);
  await owner.get(url).expect(404);
  await fileReport(shop, { screenshots: [url] }).expect(400);
  await expect.poll(() => storedKeys(shop)).not.toContain(fullPath);
  await owner.delete(`/api/admin/reports/${id}`).expect(404);
  await owner.delete('/api/admin/reports/nonsense').expect(400);
});

test('the sweep takes only old uploads that no report has', async () => {
  const [attached, abandoned, halfSwept] = [await upload(), await upload(), await upload()];
  await fileReport(shop, { screenshots: [attached.url] }).expect(200);
  await shop.deps.storage.delete(halfSwept.fullPath);
  await shop.sql(`update screenshots set created_at = now() - interval '25 hours'`);
  await fileReport(shop, { screenshots: [abandoned.url] }).expect(400);
  const recent = await upload();

  await queueJob(shop.deps.db, sweepScreenshotsJob, null);
  await expect
    .poll(() => shop.sql('select full_path from screenshots where report_id is null'))
    .toEqual([{ full_path: recent.fullPath }]);
  expect(await storedKeys(shop)).not.toContain(abandoned.fullPath);
  await owner.get(attached.url).expect(200);
  await owner.get(recent.url).expect(200);
});

test('reports and uploads are rate limited', async () => {
  const limited = await startShop({ env: { RATE_LIMITS: 'on' }, background: false });
  onTestFinished(() => limited.close());
  for (const [allowed, send] of [
    [20, () => fileReport(limited)],
    [60, () => uploadScreenshot(limited, png)],
  ] as const) {
    for (let sent = 0; sent < allowed; sent++) expect((await send()).ok).toBe(true);
    await send().expect(429).expect('Retry-After', /^\d+$/);
  }
});
