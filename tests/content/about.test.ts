import { afterAll, beforeAll, expect, test } from 'vitest';
import { signIn } from '../support/owner.ts';
import { type Shop, startShop } from '../support/shop.ts';

let shop: Shop;
let owner: Awaited<ReturnType<typeof signIn>>;
beforeAll(async () => {
  shop = await startShop({ background: false });
  owner = await signIn(shop);
});
afterAll(() => shop.close());

const read = async () => (await shop.api.get('/api/about').expect(200)).body;
const save = (about: object) => owner.put('/api/admin/about').send(about);

test('About is created by its first save, even by two at once', async () => {
  await shop.sql('delete from about');
  expect(await read()).toEqual({
    text: "That doesn't exist for some reason.",
    person: 'Who knows',
  });
  const about = { text: '<b>I draw</b>\n\nrats 🐀', person: "O'Rat" };
  await Promise.all([save(about).expect(200, about), save(about).expect(200, about)]);
  expect(await read()).toEqual(about);
});

test.for([{}, { text: ' \n', person: ' ' }])('missing fields have defaults (%#)', async (about) => {
  await save({ text: 'Before', person: 'Before' }).expect(200);
  await save(about).expect(200);
  expect(await read()).toEqual({ text: 'No text has been included yet', person: '' });
});

test('the longest text fits, in any script', async () => {
  const about = { text: '牢'.repeat(10_000), person: '牢'.repeat(200) };
  await save(about).expect(200);
  expect(await read()).toEqual(about);
});

test.for([
  [{ text: 'x'.repeat(10_001) }, 'Text must be at most 10,000 characters'],
  [{ person: 'x'.repeat(201) }, 'Person must be at most 200 characters'],
  [{ text: 7 }, 'Text must be text'],
  [{ text: 'a\0b' }, 'Text holds a character that is not allowed'],
  [[], 'Send a JSON object as the request body'],
] as const)('bad input is explained and changes nothing (%#)', async ([about, error]) => {
  const before = await read();
  expect((await save(about).expect(400)).body.error).toBe(error);
  expect(await read()).toEqual(before);
});

test('a visitor cannot save', async () => {
  const before = await read();
  const { body } = await shop.api.put('/api/admin/about').send({ text: 'Mine' }).expect(401);
  expect(body.error).toBe("You ain't supposed to be here...");
  expect(await read()).toEqual(before);
});
