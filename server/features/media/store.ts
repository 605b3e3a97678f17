import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { inArray } from 'drizzle-orm';
import { only, type Queryable } from '../../../db/connection.ts';
import { media, type MediaRow } from '../../../db/schema/media.ts';
import type { StoredFile } from '../../adapters/storage/storage.ts';
import type { Picture, Upload } from '../../contract/media.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { withFileStore } from '../../platform/outages.ts';
import { inTurn } from './picture-worker.ts';
import type { Size } from './worker/resize.ts';
import { soundExtension } from './sounds.ts';

/** A file's key in the store. Its address is the same with a leading slash. */
export function keyOf(mediaId: string, file: string): string {
  return `media/${mediaId}/${file}`;
}

/** Kept for the day when other sizes are wanted, and never served. */
export const ORIGINAL = 'original';

/** The size for whoever cannot choose from `srcSet`. */
const DEFAULT_WIDTH = 1024;

function describe({ id, files, width, height }: MediaRow): Omit<Picture, 'alt'> {
  const fallback = files.find((file) => parseInt(file) >= DEFAULT_WIDTH) ?? files.at(-1) ?? '';
  const url = `/${keyOf(id, fallback)}`;
  if (width === null || height === null) return { url };
  const srcSet = files.map((file) => `/${keyOf(id, file)} ${parseInt(file)}w`).join(', ');
  return { url, srcSet, width, height };
}

export function toUpload(row: MediaRow): Upload {
  return { mediaId: row.id, ...describe(row) };
}

/** The stored copy when there is one, and otherwise the picture where it is. */
export function toPicture({ url, alt }: Picture, stored: MediaRow | null): Picture {
  return { url, alt, ...(stored && describe(stored)) };
}

/** Each file's name, and its content or the path that holds it. */
type Files = Record<string, string | Buffer>;

async function open(source: string | Buffer): Promise<Buffer | StoredFile> {
  if (Buffer.isBuffer(source)) return source;
  return { size: (await stat(source)).size, body: createReadStream(source) };
}

export function putFiles(deps: Deps, mediaId: string, files: Files): Promise<void> {
  return withFileStore(deps, async (storage) => {
    for (const [name, source] of Object.entries(files)) {
      await storage.put(keyOf(mediaId, name), await open(source));
    }
  });
}

export function toFiles(sizes: Size[], format: 'webp' | 'avif'): Files {
  return Object.fromEntries(sizes.map(({ width, content }) => [`${width}.${format}`, content]));
}

/** The row comes first, so that the sweep finds whatever a crash leaves in the store. */
async function store(
  deps: Deps,
  values: typeof media.$inferInsert,
  files: Files,
): Promise<MediaRow> {
  const row = only(await deps.db.insert(media).values(values).returning());
  await putFiles(deps, row.id, files);
  return row;
}

export async function storePicture(deps: Deps, original: string | Buffer): Promise<MediaRow> {
  const sizes = await inTurn('makeSizes', original);
  const webp = toFiles(sizes.webp, 'webp');
  const avif = toFiles(sizes.avif, 'avif');
  const { width, height } = only(sizes.webp.slice(-1));
  const values = { files: Object.keys(webp), avifFiles: Object.keys(avif), width, height };
  return store(deps, values, { [ORIGINAL]: original, ...webp, ...avif });
}

export async function storeSound(deps: Deps, content: Buffer): Promise<MediaRow> {
  const name = `sound.${await soundExtension(content)}`;
  return store(deps, { files: [name] }, { [name]: content });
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

/** Null if its file is gone. */
export async function readAsJpeg(deps: Deps, id: string): Promise<Buffer | null> {
  const largest = (await findPictures(deps.db, [id])).get(id)?.files.at(-1);
  const file = largest && (await withFileStore(deps, (store) => store.get(keyOf(id, largest))));
  return file ? inTurn('drawJpeg', await buffer(file.body)) : null;
}
