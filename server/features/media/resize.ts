import type { Sharp } from 'sharp';
import { MAX_PICTURE_PIXELS } from '../../contract/limits.ts';
import { ShopError } from '../../platform/errors.ts';

interface Size {
  width: number;
  height: number;
  content: Buffer;
}

const WIDTHS = [320, 640, 1024, 1600];
const LARGEST = { width: 2400, height: 8000 };
/** Not SVG, which is a program as much as a picture. */
const FORMATS = ['jpeg', 'png', 'webp', 'gif', 'tiff', 'heif'];

const HEIC_ADVICE =
  'This is a HEIC photo, which the shop cannot read. Export it as a JPEG and upload that. On an iPhone, Settings > Camera > Formats > Most Compatible stops it happening again.';
const UNREADABLE = 'This file is not a picture that the shop can read. Save it as a JPEG or PNG.';

function isHeic(content: Buffer): boolean {
  return /^ftyp(hei|hev)/.test(content.toString('latin1', 4, 12));
}

async function open(content: Buffer): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const {
    format,
    width,
    height,
    pages = 1,
  } = await sharp(content, {
    limitInputPixels: false,
  }).metadata();
  if (!FORMATS.includes(format)) throw new ShopError('BAD_INPUT', UNREADABLE);
  const animated = pages > 1 && (format === 'gif' || format === 'webp');
  if (width * height * (animated ? pages : 1) > MAX_PICTURE_PIXELS) {
    const limit = `${MAX_PICTURE_PIXELS / 1e6} megapixels`;
    throw new ShopError('TOO_LARGE', `This picture is over ${limit}. Scale it down first.`);
  }
  return sharp(content, { animated, autoOrient: !animated, failOn: 'error' });
}

/** sharp converts to sRGB through the picture's own profile, and leaves all metadata out. */
async function toWebp(source: Buffer, box: { width: number; height?: number }): Promise<Size> {
  const { data, info } = await (
    await open(source)
  )
    .resize({ ...box, fit: 'inside', withoutEnlargement: true })
    .webp({ quality: 85, smartSubsample: true })
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.pageHeight ?? info.height, content: data };
}

async function resize(original: Buffer): Promise<Size[]> {
  const largest = await toWebp(original, LARGEST).catch((error: unknown) => {
    if (error instanceof ShopError) throw error;
    throw new ShopError('BAD_INPUT', isHeic(original) ? HEIC_ADVICE : UNREADABLE);
  });
  const sizes: Size[] = [];
  for (const width of WIDTHS) {
    if (width < largest.width) sizes.push(await toWebp(largest.content, { width }));
  }
  return [...sizes, largest];
}

let queue: Promise<unknown> = Promise.resolve();

/** Upright WebP sizes, smallest first. One picture at a time, which bounds the memory. */
export function makeSizes(original: Buffer): Promise<Size[]> {
  const sizes = queue.then(() => resize(original));
  queue = sizes.then(
    () => null,
    () => null,
  );
  return sizes;
}
