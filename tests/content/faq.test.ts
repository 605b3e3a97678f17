import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import type { Question, QuestionsReply } from '../../server/contract/faq.ts';
import { signIn } from '../support/owner.ts';
import { ask, resetQuestions } from '../support/questions.ts';
import { type Shop, startShop } from '../support/shop.ts';

let shop: Shop;
let owner: Awaited<ReturnType<typeof signIn>>;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await signIn(shop);
});
beforeEach(() => resetQuestions(shop));
afterAll(() => shop.close());

const answered = async (cursor?: string): Promise<QuestionsReply> =>
  (await shop.api.get('/api/faq').query({ cursor }).expect(200)).body;
const all = async (cursor?: string): Promise<QuestionsReply> =>
  (await owner.get('/api/admin/faq').query({ cursor }).expect(200)).body;
const answer = (id: string, answer: unknown) =>
  owner.patch(`/api/admin/faq/${id}`).send({ answer });
const numbered = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => `Question ${from + index}`);
const textsOf = ({ questions }: QuestionsReply) => questions.map(({ question }) => question);

test('a question is public from its answer until it is deleted', async () => {
  const id = await ask(shop, ' <b>Why?</b>\n🐀 ');
  const asked = { id, question: '<b>Why?</b>\n🐀', answer: '', dateSubmitted: expect.any(String) };
  expect(await answered()).toEqual({ questions: [] });
  expect(await all()).toEqual({ questions: [asked] });

  for (const text of ['Because', 'Ask the rat']) {
    await answer(id, ` ${text} `).expect(200);
    expect(await answered()).toEqual({ questions: [{ ...asked, answer: text }] });
  }

  await owner.delete(`/api/admin/faq/${id}`).expect(200);
  expect([await answered(), await all()]).toEqual([{ questions: [] }, { questions: [] }]);
  await answer(id, 'Too late').expect(404);
  await owner.delete(`/api/admin/faq/${id}`).expect(404);
});

test('a visitor cannot answer their own question', async () => {
  const { body } = await shop.api.post('/api/faq').send({ question: 'Me?', answer: 'Yes' });
  await shop.api.patch(`/api/admin/faq/${body.id}`).send({ answer: 'Yes' }).expect(401);
  expect(await answered()).toEqual({ questions: [] });
});

test('pages hold ten, newest first, and a full last page has no cursor', async () => {
  await resetQuestions(shop, 20);
  await ask(shop, 'Unanswered');
  const first = await answered('');
  expect(textsOf(first)).toEqual(numbered(1, 10));
  const second = await answered(first.cursor);
  expect(textsOf(second)).toEqual(numbered(11, 20));
  expect(second.cursor).toBeUndefined();
  expect(textsOf(await all())).toEqual(['Unanswered', ...numbered(1, 9)]);
});

test('a cursor outlives its question, and new answers do not shift it', async () => {
  await resetQuestions(shop, 12);
  const { questions, cursor } = await answered();
  await owner.delete(`/api/admin/faq/${questions.at(-1)!.id}`).expect(200);
  for (const text of ['New', 'Newer']) await answer(await ask(shop, text), 'Yes').expect(200);
  expect(textsOf(await answered(cursor))).toEqual(numbered(11, 12));
});

test('questions from the same instant each appear once', async () => {
  await resetQuestions(shop, 25);
  await shop.sql('update questions set submitted_at = now()');
  const seen: Question[] = [];
  let cursor: string | undefined;
  do {
    const page = await all(cursor);
    seen.push(...page.questions);
    cursor = page.cursor;
  } while (cursor);
  expect(textsOf({ questions: seen }).sort()).toEqual(numbered(1, 25).sort());
});

test('the longest question and answer fit, in any script', async () => {
  const longest = { question: '牢'.repeat(1000), answer: '牢'.repeat(10_000) };
  await answer(await ask(shop, longest.question), longest.answer).expect(200);
  expect((await answered()).questions).toMatchObject([longest]);
});

test.for([
  [undefined, 'Question cannot be empty'],
  [' \n\t', 'Question cannot be empty'],
  ['x'.repeat(1001), 'Question must be at most 1,000 characters'],
  [['Why?'], 'Question must be text'],
  ['a\0b', 'Question holds a character that is not allowed'],
] as const)('a bad question is explained and not kept (%#)', async ([question, error]) => {
  expect((await shop.api.post('/api/faq').send({ question }).expect(400)).body.error).toBe(error);
  expect(await all()).toEqual({ questions: [] });
});

test.for([
  [null, 'Answer cannot be empty'],
  [' \n', 'Answer cannot be empty'],
  ['x'.repeat(10_001), 'Answer must be at most 10,000 characters'],
  ['\ud83d', 'Answer holds a character that is not allowed'],
] as const)('a bad answer is explained and keeps the old one (%#)', async ([text, error]) => {
  await resetQuestions(shop, 1);
  const before = await all();
  expect((await answer(before.questions[0]!.id, text).expect(400)).body.error).toBe(error);
  expect(await all()).toEqual(before);
});

test('a bad id or cursor is a 400', async () => {
  await answer('7', 'Yes').expect(400);
  await owner.delete('/api/admin/faq/7').expect(400);
  for (const query of [
    'cursor=7',
    'cursor=1&cursor=2',
    'cursor=2024-01-01T00:00:00.000Z_7',
    `cursor=2024-02-30T00:00:00.000Z_${randomUUID()}`,
    `cursor=0000-01-01T00:00:00.000Z_${randomUUID()}`,
  ]) {
    const { body } = await shop.api.get(`/api/faq?${query}`).expect(400);
    expect(body.error).toBe('cursor is not one of ours');
  }
});
