import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import sharp, { type Metadata, type Sharp } from 'sharp';
import { MAX_PICTURE_PIXELS } from '../../../contract/limits.ts';
import { ShopError } from '../../../platform/errors.ts';
import { avifWidths, stripOf } from '../../../rules/pictures.ts';

type Source = string | Buffer;

interface Shape {
  width: number;
  height: number;
}

export interface Size extends Shape {
  content: Buffer;
}

const WIDTHS = [320, 640, 1024, 1600];
const LARGEST = { width: 2400, height: 8000 };
/** The most that WebP allows. */
const LONGEST_SIDE = 16_383;
/** Sharper colour edges take twice the time, and show only in the smaller sizes. */
const CAREFUL_WIDTH = 1024;
const CAREFULLY = { quality: 85, smartSubsample: true };
const QUICKLY = { quality: 85, effort: 2 };
const STRIP_PIXELS = 12_000_000;
/** Not SVG, which is a program as much as a picture. */
const FORMATS = ['jpeg', 'png', 'webp', 'gif', 'tiff', 'heif'];
/** A PNG says that it moves before its first pixels, and after any colour profile. */
const HEAD_BYTES = 256 * 1024;

const HEIC_ADVICE =
  'This is a HEIC photo, which the shop cannot read. Export it as a JPEG and upload that. On an iPhone, Settings > Camera > Formats > Most Compatible stops it happening again.';
const APNG_ADVICE =
  'This is an animated PNG, which the shop cannot keep moving. Export it as a GIF or an animated WebP, or as a still picture.';
const UNREADABLE = 'This file is not a picture that the shop can read. Save it as a JPEG or PNG.';

async function readHead(source: Source): Promise<string> {
  const head = Buffer.isBuffer(source)
    ? source
    : await buffer(createReadStream(source, { end: HEAD_BYTES }));
  return head.toString('latin1', 0, HEAD_BYTES);
}

function readHeader(source: Source): Promise<Metadata> {
  return sharp(source, { limitInputPixels: false }).metadata();
}

/** Unpacks no pixel. */
export async function measure(source: Source): Promise<Shape> {
  const { width, height } = await readHeader(source);
  return { width, height };
}

function countFrames({ format, pages = 1 }: Metadata): number {
  return format === 'gif' || format === 'webp' ? pages : 1;
}

function assertUsable(header: Metadata, head: string): void {
  const { format, width, height } = header;
  if (!FORMATS.includes(format)) throw new ShopError('BAD_INPUT', UNREADABLE);
  if (format === 'png' && head.split('IDAT', 1)[0]?.includes('\0\0\0\bacTL')) {
    throw new ShopError('BAD_INPUT', APNG_ADVICE);
  }
  const frames = countFrames(header);
  if (width * height * frames <= MAX_PICTURE_PIXELS) return;
  const limit = `${MAX_PICTURE_PIXELS / 1e6} megapixels`;
  const mostFrames = Math.floor(MAX_PICTURE_PIXELS / (width * height));
  const message =
    mostFrames > 0
      ? `This animation has ${frames} frames, and at ${width} × ${height} the shop can take ${mostFrames}. Drop some frames, or scale it down.`
      : `This picture is over ${limit}. Scale it down first.`;
  throw new ShopError('TOO_LARGE', message);
}

/** A strip is read along its length, so it keeps its short side as far as the format and memory allow. */
function largestBox(shape: Shape): Shape {
  if (!stripOf(shape)) return LARGEST;
  const { width, height } = shape;
  const scale = Math.min(1, Math.sqrt(STRIP_PIXELS / (width * height)));
  const side = Math.min(LONGEST_SIDE, Math.round(Math.max(width, height) * scale));
  return { width: side, height: side };
}

/** sharp converts to sRGB through the picture's own profile, and leaves all metadata out. */
function scale(source: Source, animated: boolean, box: Partial<Shape>): Sharp {
  return sharp(source, { animated, autoOrient: !animated, failOn: 'error' }).resize({
    ...box,
    fit: 'inside',
    withoutEnlargement: true,
  });
}

async function toSize(picture: Sharp): Promise<Size> {
  const { data, info } = await picture.toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.pageHeight ?? info.height, content: data };
}

/** Upright WebP sizes, smallest first. */
async function makeWebpSizes(original: Source): Promise<Size[]> {
  const head = await readHead(original);
  try {
    const header = await readHeader(original);
    assertUsable(header, head);
    const toWebp = (source: Source, box: Partial<Shape>): Promise<Size> =>
      toSize(
        scale(source, countFrames(header) > 1, box).webp(
          Math.min(box.width ?? 0, header.width) > CAREFUL_WIDTH ? QUICKLY : CAREFULLY,
        ),
      );
    const largest = await toWebp(original, largestBox(header));
    const sizes: Size[] = [];
    for (const width of WIDTHS) {
      if (width < largest.width) sizes.push(await toWebp(largest.content, { width }));
    }
    return [...sizes, largest];
  } catch (error) {
    if (error instanceof ShopError) throw error;
    throw new ShopError('BAD_INPUT', /^.{4}ftyp(hei|hev)/s.test(head) ? HEIC_ADVICE : UNREADABLE);
  }
}

/** From the largest WebP size. An animation gets none, and a tall strip would take too much memory. */
export async function makeAvifSizes(largest: Source): Promise<Size[]> {
  const header = await readHeader(largest);
  if (countFrames(header) > 1 || stripOf(header) === 'tall') return [];
  const sizes: Size[] = [];
  for (const width of avifWidths(header.width)) {
    sizes.push(await toSize(scale(largest, false, { width }).avif({ quality: 55, effort: 1 })));
  }
  return sizes;
}

export async function makeSizes(original: Source): Promise<Record<'webp' | 'avif', Size[]>> {
  const webp = await makeWebpSizes(original);
  return { webp, avif: await makeAvifSizes(webp.at(-1)?.content ?? original) };
}
