import { createSynth, hertz } from './synth.ts';

// "The Goblin Tiptoes Home", in D minor. A bar is eight steps: "-" holds a note and "." rests.
const STEP = 0.19;
const BAR = 8 * STEP;
const ECHO = 1;

/** Each bar's melody, then the two notes that the bass walks between. */
const BARS = [
  ['D4 . F4 . A4 G#4 A4 .', 'D3', 'A2'],
  ['D5 . A4 . F4 E4 D4 .', 'D3', 'A2'],
  ['G4 . Bb4 . D5 C#5 D5 .', 'G2', 'D3'],
  ['E5 - C#5 . A4 . . .', 'A2', 'E3'],
  ['D4 . F4 . A4 G#4 A4 .', 'D3', 'A2'],
  ['F5 . D5 . Bb4 A4 Bb4 .', 'Bb2', 'F3'],
  ['A4 Bb4 A4 G4 F4 . E4 .', 'A2', 'E3'],
  ['D4 - - . . A4 Bb4 B4', 'D3', 'A2'],
  ['C5 - A4 C5 F5 - E5 F5', 'F3', 'C3'],
  ['G5 - E5 . C5 - - .', 'C3', 'G2'],
  ['Bb4 - G4 Bb4 D5 - C#5 D5', 'G2', 'D3'],
  ['F5 - D5 . A4 - - .', 'D3', 'A2'],
  ['Bb4 D5 F5 D5 Bb5 - A5 G5', 'Bb2', 'F3'],
  ['F5 E5 D5 . G#4 . B4 D5', 'G#2', 'D3'],
  ['C#5 . E5 . A5 G5 F5 E5', 'A2', 'E3'],
  ['D5 . A4 . D4 - - -', 'D3', 'A2'],
] as const;
/** The second half is the chorus, where the skeletons join in. */
const CHORUS = BARS.length / 2;

export function perform(context: BaseAudioContext): number {
  const { tone, noise } = createSynth(context);

  BARS.forEach(([melody, root, fifth], bar) => {
    for (const { 0: held, index } of melody.matchAll(/[A-G][#b]?\d( -)*/g)) {
      const [note = '', ...holds] = held.split(' ');
      const at = bar * BAR + (melody.slice(0, index).split(' ').length - 1) * STEP;
      const length = (holds.length + 1) * STEP;
      const pitch = hertz(note);
      tone(at, length, { wave: 'square', pitch: [pitch], volume: 0.07, wobble: holds.length * 12 });
      if (bar >= CHORUS) tone(at, STEP, { wave: 'sine', pitch: [pitch * 2], volume: 0.05 });
    }

    [root, fifth, root, fifth].forEach((note, beat) => {
      const at = bar * BAR + beat * 2 * STEP;
      tone(at, 1.4 * STEP, { wave: 'triangle', pitch: [hertz(note)], volume: 0.2 });
      if (beat % 2 === 0) tone(at, 0.12, { wave: 'sine', pitch: [140, 45], volume: 0.22 });
      else noise(at, 0.14, 1800, 0.2);
      if (bar >= CHORUS) noise(at + STEP, 0.05, 4000, 0.15);
    });
  });

  // One last drip from the ceiling.
  const end = BARS.length * BAR;
  tone(end + STEP, 0.12, { wave: 'sine', pitch: [500, 1700], volume: 0.18 });
  return end + STEP + ECHO;
}
