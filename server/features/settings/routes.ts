import { and, eq, inArray } from 'drizzle-orm';
import { Router } from 'express';
import type { Queryable, Transaction } from '../../../db/connection.ts';
import { products } from '../../../db/schema/catalog.ts';
import { media } from '../../../db/schema/media.ts';
import { SETTINGS_FORMS } from '../../contract/settings-forms.ts';
import { policies, type Settings, type SettingsReply } from '../../contract/settings.ts';
import type { Deps } from '../../platform/deps.ts';
import { parse, ShopError } from '../../platform/errors.ts';
import { transact } from '../../platform/transact.ts';
import { loadSettings, readSettings, readSite, saveSettings } from './store.ts';

export function siteRoutes(deps: Deps): Router {
  return Router()
    .get('/api/site', async (_req, res) => {
      res.json(await readSite(deps));
    })
    .get('/api/policies', async (_req, res) => {
      res.json(policies.parse(await readSettings(deps)));
    });
}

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

export function settingsAdminRoutes(deps: Deps): Router {
  const router = Router().get('/api/admin/settings', async (_req, res) => {
    res.json(await describeSettings(deps));
  });
  for (const [name, form] of Object.entries(SETTINGS_FORMS)) {
    router.put(`/api/admin/settings/${name}`, async (req, res) => {
      const changes = parse<Partial<Settings>>(form, req.body);
      await transact(deps, async (tx) => {
        await assertUploadsExist(tx, changes);
        await saveSettings(tx, changes);
      });
      res.json(await describeSettings(deps));
    });
  }
  return router;
}
