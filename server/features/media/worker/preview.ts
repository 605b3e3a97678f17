import sharp from 'sharp';
import { PREVIEW_SIZE } from '../../../rules/pictures.ts';

const INK = '#14101b';

/** The whole picture, never cropped, in front of a dim blur of itself. */
export async function drawPreview(source: string | Buffer): Promise<Buffer> {
  const whole = await sharp(source)
    .resize({ ...PREVIEW_SIZE, fit: 'inside' })
    .png({ compressionLevel: 0 })
    .toBuffer();
  return sharp(whole)
    .flatten({ background: INK })
    .resize(PREVIEW_SIZE)
    .blur(40)
    .modulate({ brightness: 0.55 })
    .composite([{ input: whole }])
    .jpeg({ quality: 88, chromaSubsampling: '4:4:4' })
    .toBuffer();
}
