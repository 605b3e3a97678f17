import { inArray } from 'drizzle-orm';
import { only, type Queryable } from '../../../db/connection.ts';
import { media, type MediaRow } from '../../../db/schema/media.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { withFileStore } from '../../platform/outages.ts';
import { keyOf, ORIGINAL } from './present.ts';
import { makeSizes } from './resize.ts';
import { soundExtension } from './sounds.ts';

/** The row comes first, so that the sweep finds whatever a crash leaves in the store. */
async function store(
  deps: Deps,
  files: [name: string, content: Buffer][],
  shape: Partial<Pick<MediaRow, 'width' | 'height'>> = {},
): Promise<MediaRow> {
  const publicFiles = files.map(([name]) => name).filter((name) => name !== ORIGINAL);
  const row = only(
    await deps.db
      .insert(media)
      .values({ files: publicFiles, ...shape })
      .returning(),
  );
  await withFileStore(deps, async (storage) => {
    for (const [name, content] of files) await storage.put(keyOf(row.id, name), content);
  });
  return row;
}

export async function storePicture(deps: Deps, original: Buffer): Promise<MediaRow> {
  const sizes = await makeSizes(original);
  const files = sizes.map(({ width, content }): [string, Buffer] => [`${width}.webp`, content]);
  const { width, height } = only(sizes.slice(-1));
  return store(deps, [[ORIGINAL, original], ...files], { width, height });
}

export async function storeSound(deps: Deps, content: Buffer): Promise<MediaRow> {
  return store(deps, [[`sound.${soundExtension(content)}`, content]]);
}

/** The uploaded pictures that a form names, by id. Refuses the form if one is gone. */
export async function findPictures(db: Queryable, ids: string[]): Promise<Map<string, MediaRow>> {
  const rows = await db.select().from(media).where(inArray(media.id, ids)).for('key share');
  const found = new Map(rows.filter((row) => row.width !== null).map((row) => [row.id, row]));
  if (!ids.every((id) => found.has(id))) {
    throw new ShopError('BAD_INPUT', 'One of the pictures is no longer there. Upload it again.');
  }
  return found;
}
