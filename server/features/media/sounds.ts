import { ShopError } from '../../platform/errors.ts';

const SIGNATURES = {
  wav: /^RIFF.{4}WAVE/s,
  ogg: /^OggS/,
  m4a: /^.{4}ftyp(M4A |mp42|isom)/s,
  // A tag, or a frame of MPEG layer 3.
  mp3: /^(ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/,
};

async function readSeconds(content: Buffer, extension: string): Promise<number | undefined> {
  const { parseBuffer } = await import('music-metadata');
  const options = { duration: true, skipCovers: true };
  const { format } = await parseBuffer(content, { path: `sound.${extension}` }, options);
  return format.sampleRate && format.duration;
}

/** By what the file holds, whatever it is called. Refuses one that would not play. */
export async function soundExtension(content: Buffer): Promise<string> {
  const start = content.toString('latin1', 0, 12);
  const [extension] =
    Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (!extension) throw new ShopError('BAD_INPUT', 'A sound must be an MP3, M4A, OGG or WAV file');
  if (await readSeconds(content, extension).catch(() => 0)) return extension;
  throw new ShopError(
    'BAD_INPUT',
    'This file is damaged, and holds no sound that would play. Export it again.',
  );
}
