import { createReadStream } from 'node:fs';
import { json } from 'node:stream/consumers';
import { finished, pipeline } from 'node:stream/promises';
import { isDeepStrictEqual } from 'node:util';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import * as z from 'zod';
import type { StoredFile } from '../../adapters/storage/storage.ts';
import { messageOf } from '../../platform/logger.ts';
import {
  checksummed,
  FILES,
  FORMAT,
  type Manifest,
  MANIFEST,
  manifestSchema,
  type Outline,
  OUTLINE,
  outlineSchema,
  type Progress,
  ROWS,
} from './format.ts';
import { knowsMigration } from './schema.ts';

/** An archive that has been read to its end and found whole. */
export interface Archive {
  file: string;
  manifest: Manifest;
  outline: Outline;
  keys: Set<string>;
}

interface Entry extends StoredFile {
  name: string;
}

type OnChecksum = (name: string, checksum: string) => void;

const NEWER = 'it was made by a newer Dungeon Shop, so upgrade this one first';

async function* readEntries(file: string, onChecksum: OnChecksum): AsyncGenerator<Entry> {
  const tar = extract();
  const sink = tar as unknown as NodeJS.WritableStream;
  const reading = pipeline(createReadStream(file), createGunzip(), sink);
  // The loop below fails with the same error.
  reading.catch(() => undefined);
  for await (const entry of tar) {
    const { name, size, type } = entry.header;
    if (type !== 'file') throw new Error(`${JSON.stringify(name)} is not a plain file`);
    const body = checksummed(entry as AsyncIterable<Buffer>, (sum) => onChecksum(name, sum));
    yield { name, size, body };
    await finished(body.resume());
  }
  await reading;
}

async function inspect(file: string, progress: Progress): Promise<Archive> {
  const found = new Map<string, string>();
  const parsed = new Map<string, unknown>();
  const entries = readEntries(file, (name, checksum) => {
    if (found.has(name)) throw new Error(`it holds ${JSON.stringify(name)} twice`);
    found.set(name, checksum);
    progress('Checking entries', found.size);
  });
  for await (const { name, body } of entries) {
    if (name === MANIFEST || name === OUTLINE) parsed.set(name, await json(body));
  }

  const { format } = manifestSchema.pick({ format: true }).parse(parsed.get(MANIFEST));
  if (format > FORMAT) throw new Error(NEWER);
  const manifest = manifestSchema.parse(parsed.get(MANIFEST));
  if (!knowsMigration(manifest.migration)) throw new Error(NEWER);
  found.delete(MANIFEST);
  if (!isDeepStrictEqual(found, new Map(Object.entries(manifest.checksums)))) {
    throw new Error('its contents do not match their checksums');
  }

  const keys = new Set<string>();
  for (const name of found.keys()) {
    if (name.startsWith(FILES)) {
      keys.add(name.slice(FILES.length));
    } else if (keys.size > 0 || (name !== OUTLINE && !ROWS.test(name))) {
      // Rows after a file would go unread.
      throw new Error(`${JSON.stringify(name)} is out of place`);
    }
  }
  return { file, manifest, outline: outlineSchema.parse(parsed.get(OUTLINE)), keys };
}

function explain(error: unknown): string {
  if (error instanceof z.ZodError) return 'it is not a Dungeon Shop backup';
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return 'there is no such file';
  if (code?.startsWith('Z_')) return 'it is cut off, damaged or not a backup';
  return messageOf(error);
}

/** Reads the whole archive. `checkKey` throws for a path that no file store may take. */
export async function checkArchive(
  file: string,
  checkKey: (key: string) => unknown,
  progress: Progress,
): Promise<Archive> {
  try {
    const archive = await inspect(file, progress);
    for (const key of archive.keys) checkKey(key);
    return archive;
  } catch (cause) {
    throw new Error(`Cannot restore ${file}: ${explain(cause)}. Nothing was changed.`, { cause });
  }
}

/** Reads it again. A body fails if it is no longer what was checked. */
export function entriesOf({ file, manifest }: Archive): AsyncGenerator<Entry> {
  return readEntries(file, (name, checksum) => {
    if (name !== MANIFEST && manifest.checksums[name] !== checksum) {
      throw new Error(`${file} changed while it was being read.`);
    }
  });
}
