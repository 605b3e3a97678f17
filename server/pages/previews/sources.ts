import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Picture } from '../../contract/media.ts';
import { readStorefront } from '../../features/catalog/index.ts';
import { readPublicGallery } from '../../features/content/index.ts';
import { cachedUntilChange } from '../../platform/cache.ts';
import type { Deps } from '../../platform/deps.ts';
import { digest } from '../../platform/digest.ts';
import { scheduledJob } from '../../platform/jobs.ts';
import { CLIENT_DIR } from '../built-files.ts';
import { safeArtworkPicture } from '../gallery-pages.ts';
import { safeItemPicture } from '../shop-pages.ts';

const DEFAULT_PICTURE: Picture = {
  url: '/default-preview.svg',
  alt: 'A horned skull with a candle on top, between torches in a dungeon',
};

export const PREVIEW_FOLDER = 'previews/';

const BUNDLED = /^(\/[\w-]+)+\.svg$/;

/** In the file store, or a drawing that comes with the client. */
export type PreviewSource = { storedAt: string } | { drawing: Buffer };

interface Previews {
  /** By a picture's URL. A preview's address is its key with a leading slash. */
  keys: Map<string, string>;
  /** By a preview's key. */
  sources: Map<string, PreviewSource>;
}

/** Null for a picture on another site, which the server never fetches for a preview. */
async function sourceOf({ url, srcSet }: Picture): Promise<PreviewSource | null> {
  const largest = srcSet?.match(/\/(\S+) \d+w$/)?.[1];
  if (largest) return { storedAt: largest };
  if (!BUNDLED.test(url)) return null;
  const drawing = await readFile(path.join(CLIENT_DIR, url)).catch(() => null);
  return drawing && { drawing };
}

/** Only what is on show and not mature has a preview, so an old address shows nothing else. */
export const readPreviews = cachedUntilChange(['catalog', 'gallery'], async (deps) => {
  const [storefront, { artworks }] = await Promise.all([
    readStorefront(deps),
    readPublicGallery(deps),
  ]);
  const pictures = [
    DEFAULT_PICTURE,
    ...storefront.items.flatMap((item) => safeItemPicture(storefront, item) ?? []),
    ...artworks.flatMap((artwork) => safeArtworkPicture(artwork) ?? []),
  ];
  const previews: Previews = { keys: new Map(), sources: new Map() };
  for (const picture of pictures) {
    const source = await sourceOf(picture);
    if (!source) continue;
    // A stored file never changes, so its key stands for its content.
    const content = 'storedAt' in source ? source.storedAt : source.drawing.toString();
    const key = `${PREVIEW_FOLDER}${digest(content).slice(0, 22)}.jpg`;
    previews.keys.set(picture.url, key);
    previews.sources.set(key, source);
  }
  return previews;
});

/** A page's picture, at absolute addresses. */
interface PictureLinks {
  alt: string;
  /** At 1200x630. Null while the picture has no copy in the store. */
  preview: string | null;
  /** In its own shape, for search engines. */
  full: string;
}

/** Gives the links for any picture, and the site's default for none. */
export async function pictureLinker(deps: Deps): Promise<(picture?: Picture) => PictureLinks> {
  const { publicUrl } = deps.config;
  const { keys } = await readPreviews(deps);
  return (picture) => {
    const { url, alt } = picture ?? DEFAULT_PICTURE;
    const key = keys.get(url);
    const preview = key ? `${publicUrl}/${key}` : null;
    const own = url.startsWith('/') ? publicUrl + url : url;
    // Not every reader can show an SVG.
    return { alt, preview, full: preview && url.endsWith('.svg') ? preview : own };
  };
}

/** Deletes the previews that no page names. One that is wanted again is drawn again. */
export const sweepPreviewsJob = scheduledJob('sweep_previews', '53 4 * * *', async (deps) => {
  const { sources } = await readPreviews(deps);
  for await (const key of deps.storage.list()) {
    if (key.startsWith(PREVIEW_FOLDER) && !sources.has(key)) await deps.storage.delete(key);
  }
});
