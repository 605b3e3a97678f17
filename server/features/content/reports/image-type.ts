import { ShopError } from '../../../platform/errors.ts';
import type { UploadedFile } from '../../../platform/uploads.ts';

/** A small file can unpack into enough pixels to stall the owner's browser. */
const MAX_PIXELS = 50_000_000;

/** How each kind of file starts, in hex. */
const SIGNATURES = { 'image/png': '89504e470d0a1a0a', 'image/jpeg': 'ffd8ff' };

/** The type that the bytes really have. Only the header is read, so no pixel is ever unpacked. */
export async function readImageType({ name, content }: UploadedFile): Promise<string> {
  const notAnImage = new ShopError('BAD_INPUT', `${name} isn't a real PNG or JPEG. Pick another.`);
  // First, so that a stranger's file never reaches the readers of sharp's other formats.
  const start = content.toString('hex', 0, 8);
  const [type] = Object.entries(SIGNATURES).find(([, hex]) => start.startsWith(hex)) ?? [];
  if (!type) throw notAnImage;

  const { default: sharp } = await import('sharp');
  const { width, height } = await sharp(content, { limitInputPixels: false })
    .metadata()
    .catch(() => Promise.reject(notAnImage));
  if (width * height > MAX_PIXELS) {
    const limit = `${MAX_PIXELS / 1_000_000} megapixels`;
    throw new ShopError('BAD_INPUT', `${name} is over ${limit}. Pick a smaller image, pal.`);
  }
  return type;
}
