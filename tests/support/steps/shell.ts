import type { Settings } from '../../../server/contract/settings.ts';
import { saveSettings } from '../../../server/features/settings/store.ts';
import type { Shop } from '../shop.ts';

export async function editSettings({ deps }: Shop, changes: Partial<Settings>) {
  await deps.db.transaction((tx) => saveSettings(tx, changes));
  await deps.changes.caughtUp();
}

/** A tenth of a second of silence. */
export function shortWav() {
  const wav = Buffer.alloc(844, 128);
  wav.write('RIFF....WAVEfmt ');
  [836, 16, 0x10001, 8000, 8000, 0x80001, 0, 800].forEach((value, index) =>
    wav.writeUInt32LE(value, index === 0 ? 4 : 12 + index * 4),
  );
  wav.write('data', 36);
  return wav;
}
