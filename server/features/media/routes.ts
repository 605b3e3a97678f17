import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Router } from 'express';
import type { Handlers } from '../../platform/api/handlers.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { storePicture, storeSound, toUpload } from './store.ts';

/** Sizes and sounds, but no original. */
const PUBLIC_FILE = /^\/(media\/[\da-f-]{36}\/(?:\d+|sound)\.(webp|mp3|m4a|ogg|wav))$/;

export function mediaFiles({ storage }: Deps): Router {
  return Router().get(/^\/media\//, async (req, res) => {
    const [, key, extension = ''] = PUBLIC_FILE.exec(req.path) ?? [];
    const file = key && (await storage.get(key));
    if (!file) throw new ShopError('NOT_FOUND', 'There is no such file');

    // Safari plays a sound only from a server that answers ranges.
    const ranges = req.range(file.size);
    const [range] = Array.isArray(ranges) ? ranges : [];
    // Read before the headers are set, or a failure would be cached for a year.
    const part = range && (await buffer(file.body)).subarray(range.start, range.end + 1);
    res.type(extension).set('Cache-Control', 'public, max-age=31536000, immutable');
    if (part) {
      res
        .status(206)
        .set('Content-Range', `bytes ${range.start}-${range.end}/${file.size}`)
        .end(part);
      return;
    }
    res.set({ 'Content-Length': String(file.size), 'Accept-Ranges': 'bytes' });
    // A visitor who leaves mid-download is no failure, and the reply is already cut off.
    await pipeline(file.body, res).catch(() => undefined);
  });
}

export const mediaHandlers = {
  'POST /admin/media/pictures': async ({ deps, file }) =>
    toUpload(await storePicture(deps, file.content)),
  'POST /admin/media/sounds': async ({ deps, file }) =>
    toUpload(await storeSound(deps, file.content)),
} satisfies Partial<Handlers>;
