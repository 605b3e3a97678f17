import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import sharp from 'sharp';

function picture(width: number, height: number, background: string) {
  return sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();
}

/** A hundredth of a second of silence, as a WAV file of 8-bit samples at 8 kHz. */
function silence() {
  const wav = Buffer.alloc(124, 128);
  wav.write('RIFF....WAVEfmt ');
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.write('1000000001000100401f0000401f000001000800', 16, 'hex');
  wav.write('data', 36);
  wav.writeUInt32LE(wav.length - 44, 40);
  return wav;
}

const SHEET = `name,category,variant,price,stock,description
Café Ghoul Print,Prints,Small,5.00,3,"Boo, he said."
Café Ghoul Print,Prints,Large,12.50,0,
Priceless Imp,Prints,,a lot,1,
`;

/** Writes what the program uploads into a release's folder. */
export async function writeSampleFiles(release: string) {
  const files = {
    'red.png': await picture(400, 300, '#c83214'),
    'green.png': await picture(60, 80, '#32c814'),
    'screenshot.png': await picture(36, 64, '#1432c8'),
    'silence.wav': silence(),
    'sheet.csv': SHEET,
  };
  await mkdir(path.join(release, 'files'));
  for (const [name, content] of Object.entries(files)) {
    await writeFile(path.join(release, 'files', name), content);
  }
}
