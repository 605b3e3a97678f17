import { readdir } from 'node:fs/promises';
import path from 'node:path';
import sharp from 'sharp';

/** Debian's wallpaper packages, such as mate-backgrounds, put photographs here. */
const FOLDER = process.env.PHOTOGRAPHS ?? '/usr/share/backgrounds';

/** The folder's JPEG files, cropped and scaled to one size. */
export async function photographs(count: number, width: number, height: number): Promise<Buffer[]> {
  const names = (await readdir(FOLDER, { recursive: true })).filter((name) =>
    /\.jpe?g$/i.test(name),
  );
  if (names.length < count)
    throw new Error(`Set PHOTOGRAPHS to a folder of ${count} JPEG photographs`);
  const scaled = [];
  for (const name of names.sort().slice(0, count)) {
    scaled.push(
      await sharp(path.join(FOLDER, name)).resize(width, height).jpeg({ quality: 92 }).toBuffer(),
    );
  }
  return scaled;
}
