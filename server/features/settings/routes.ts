import { and, eq, inArray } from 'drizzle-orm';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { media } from '../../../db/schema/media.ts';
import { policies, type Settings, type SettingsReply } from '../../contract/settings.ts';
import type { BaseCall, Handlers } from '../../platform/api/handlers.ts';
import { transact } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { loadSettings, readSettings, readSite, saveSettings } from './store.ts';

const UPLOAD_ID = /(?<="\/media\/)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;

/** An upload that nothing uses is swept after a day, and a form can stay open for longer. */
async function assertUploadsExist(tx: Transaction, changes: Partial<Settings>): Promise<void> {
  const ids = [...new Set(JSON.stringify(changes).match(UPLOAD_ID))];
  const found = await tx.select().from(media).where(inArray(media.id, ids)).for('key share');
  if (found.length < ids.length) {
    throw new ShopError('BAD_INPUT', 'A picture or sound is no longer there. Upload it again.');
  }
}

/** The shop's own products go to Square as ad hoc lines, which its catalogue taxes do not reach. */
export async function countOwnProducts(db: Queryable): Promise<number> {
  return db.$count(products, and(eq(products.source, 'shop'), eq(products.status, 'live')));
}

async function describeSettings({ db, carrier }: Deps): Promise<SettingsReply> {
  const [settings, ownProducts] = await Promise.all([loadSettings(db), countOwnProducts(db)]);
  return { settings, ownProducts, hasCarrier: carrier !== null };
}

type SaveCall = BaseCall & { body: Partial<Settings> };

async function savePage({ deps, body }: SaveCall): Promise<SettingsReply> {
  await transact(deps, async (tx) => {
    await assertUploadsExist(tx, body);
    await saveSettings(tx, body);
  });
  return describeSettings(deps);
}

export const settingsHandlers = {
  'GET /site': ({ deps }) => readSite(deps),
  'GET /policies': async ({ deps }) => policies.parse(await readSettings(deps)),
  'GET /admin/settings': ({ deps }) => describeSettings(deps),
  'PUT /admin/settings/shop': savePage,
  'PUT /admin/settings/about': savePage,
  'PUT /admin/settings/faq': savePage,
  'PUT /admin/settings/props': savePage,
  'PUT /admin/settings/policies': savePage,
  'PUT /admin/settings/shipping': savePage,
  'PUT /admin/settings/tax': savePage,
} satisfies Partial<Handlers>;
