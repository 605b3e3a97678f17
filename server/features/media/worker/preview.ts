import sharp from 'sharp';
import { PREVIEW_SIZE } from '../../../rules/pictures.ts';

const ICON_SIDE = 180;

/** The whole picture, never cropped, in front of a dim blur of itself. */
export async function drawPreview(source: string | Buffer, backdrop?: string): Promise<Buffer> {
  const whole = await sharp(source)
    .resize({ ...PREVIEW_SIZE, fit: 'inside' })
    .flatten({ background: backdrop })
    .png({ compressionLevel: 0 })
    .toBuffer();
  return sharp(whole)
    .resize(PREVIEW_SIZE)
    .blur(40)
    .modulate({ brightness: 0.55 })
    .composite([{ input: whole }])
    .jpeg({ quality: 88, chromaSubsampling: '4:4:4' })
    .toBuffer();
}

/** A logo in the middle of a plain card. */
export async function drawCard(source: string | Buffer, backdrop = 'white'): Promise<Buffer> {
  const logo = await sharp(source).resize(840, 420, { fit: 'inside' }).png().toBuffer();
  return sharp({ create: { ...PREVIEW_SIZE, channels: 3, background: backdrop } })
    .composite([{ input: logo }])
    .jpeg({ quality: 88, chromaSubsampling: '4:4:4' })
    .toBuffer();
}

export function drawIcon(source: string | Buffer, backdrop?: string): Promise<Buffer> {
  return sharp(source)
    .resize(ICON_SIDE, ICON_SIDE, { fit: 'contain', background: backdrop })
    .flatten({ background: backdrop })
    .png()
    .toBuffer();
}

/** For a service that takes no WebP. */
export function drawJpeg(source: string | Buffer, backdrop = 'white'): Promise<Buffer> {
  return sharp(source)
    .resize(1600, 1600, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: backdrop })
    .jpeg({ quality: 88 })
    .toBuffer();
}
