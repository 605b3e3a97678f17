import { createSynth, hertz } from './synth.ts';

const LENGTH = 10;

/** A kettle boils over, the alarm goes, everything falls downstairs, and a trombone is sorry. */
export function perform(context: BaseAudioContext): number {
  const { tone, noise } = createSynth(context);

  tone(0, 1.7, { wave: 'sine', pitch: [280, 1900], volume: 0.12, wobble: 70 });
  noise(0.5, 1.2, 3200, 0.1);

  for (let wail = 0; wail < 4; wail++) {
    const at = 1.4 + wail * 0.55;
    const pitch = 520 + wail * 70;
    tone(at, 0.55, { wave: 'sawtooth', pitch: [pitch, pitch * 0.65], volume: 0.09, wobble: 140 });
    tone(at, 0.27, { wave: 'square', pitch: [hertz('B5')], volume: 0.03 });
    tone(at + 0.27, 0.27, { wave: 'square', pitch: [hertz('F5')], volume: 0.03 });
    tone(at, 0.18, { wave: 'sine', pitch: [150, 45], volume: 0.3 });
  }

  for (let stair = 0; stair < 11; stair++) {
    const at = 3.7 + stair * (0.2 - stair * 0.005);
    const pitch = 760 * 0.87 ** stair;
    tone(at, 0.14, { wave: 'triangle', pitch: [pitch, pitch * 1.6], volume: 0.22 });
    noise(at, 0.08, pitch * 3, 0.25);
  }
  noise(5.4, 1.6, 320, 0.9);
  tone(5.4, 0.9, { wave: 'sine', pitch: [120, 30], volume: 0.3 });

  ['Bb3', 'A3', 'Ab3'].forEach((note, index) => {
    const pitch = hertz(note);
    tone(6.5 + index * 0.5, 0.5, { wave: 'sawtooth', pitch: [pitch * 0.96, pitch], volume: 0.12 });
  });
  tone(8, 1.5, { wave: 'sawtooth', pitch: [hertz('G3'), hertz('F#3')], volume: 0.12, wobble: 60 });
  tone(9.5, 0.1, { wave: 'sine', pitch: [400, 1500], volume: 0.18 });
  return LENGTH;
}
