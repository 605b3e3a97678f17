import type { Settings } from '../../contract/settings.ts';
import { type Phrases, WORDINGS } from '../../contract/wordings.ts';

/** Every phrase in the shop's voice. Home's headline and introduction are hers, if she wrote any. */
export function phrasesOf({ voice, artistName, title, headline, intro }: Settings): Phrases {
  const phrases = Object.fromEntries(
    Object.entries(WORDINGS).map(([name, [crude, plain]]) => [
      name,
      (voice === 'crude' ? crude : plain).replace(/{artist}|{title}/g, (slot) =>
        slot === '{artist}' ? artistName : title,
      ),
    ]),
  ) as Phrases;
  return { ...phrases, headline: headline || phrases.headline, intro: intro || phrases.intro };
}
