import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPool } from '../db/connection.ts';
import { runSql } from '../tests/support/backends.ts';
import { type FakeSquare, startFakeSquare } from '../tests/support/fake-square/server.ts';
import { OWNER, signIn } from '../tests/support/owner.ts';
import type { Place } from './place.ts';
import { type Server, SHOP, startServer } from './servers.ts';

export const LIST_PATH = '/api/square/getSquareItems?category=stickers&limit=24';

const ANSWERED_QUESTIONS = 25;
const DESCRIPTION = 'Waterproof vinyl, three inches wide, and guaranteed to outlive you. '.repeat(
  3,
);

function addProducts(square: FakeSquare, count: number): void {
  const categories = ['Stickers', 'Keychains', 'Posters'].map((name) => square.addCategory(name));
  for (let number = 0; number < count; number++) {
    square.addItem({
      name: `Goblin number ${number}`,
      description: DESCRIPTION,
      categories: categories.slice(number % categories.length).slice(0, 1),
      images: [square.addImage()],
      stock: 900_000,
    });
  }
}

async function addQuestions(shop: Server): Promise<void> {
  const owner = await signIn(shop);
  for (let number = 0; number < ANSWERED_QUESTIONS; number++) {
    const asked = await owner.post('/api/faq').send({ question: `Is goblin ${number} for sale?` });
    await owner.patch(`/api/admin/faq/${asked.body.id}`).send({ answer: DESCRIPTION }).expect(200);
  }
}

async function waitForJobs(databaseUrl: string): Promise<void> {
  const pool = openPool(databaseUrl, 1, console.error);
  const unfinished = `select from graphile_worker.jobs where run_at < now()
    union all select where not exists (table syncs)`;
  while ((await pool.query(unfinished)).rowCount) await sleep(500);
  await pool.end();
}

export const OWNER_SETTINGS = {
  OWNER_EMAIL: OWNER.email,
  OWNER_PASSWORD: OWNER.password,
  SECRET_ANSWER: OWNER.answer,
};

export interface StockedShop {
  square: FakeSquare;
  /** Starts the production build, and waits for the sync that every start begins. */
  start: (more?: Record<string, string>) => Promise<Server>;
}

/** Readies a shop that sells a fake Square's catalogue through the real SDK, with the default limits. */
export async function stockShop(place: Place, products: number): Promise<StockedShop> {
  const square = await startFakeSquare();
  place.cleanup.add(square.close);
  addProducts(square, products);

  const database = `shop_${randomUUID().slice(0, 8)}`;
  await runSql(place.postgresUrl, `create database ${database}`);
  const settings = {
    ...square.env,
    ...OWNER_SETTINGS,
    SQUARE_BACKGROUND_PACE: '',
    DATABASE_URL: new URL(`/${database}`, place.postgresUrl).href,
    DATA_DIR: place.folder,
    TRUST_PROXY: '1',
    PICTURE_SOURCES: 'none',
  };
  async function start(more = {}): Promise<Server> {
    const shop = await startServer(SHOP, { ...settings, ...more }, '/api/health');
    place.cleanup.add(shop.stop);
    await waitForJobs(settings.DATABASE_URL);
    return shop;
  }
  const first = await start();
  await addQuestions(first);
  await first.stop();
  return { square, start };
}
