interface Tone {
  wave: OscillatorType;
  /** In hertz. It glides from the first to the last. */
  pitch: [number] | [number, number];
  volume: number;
  /** Vibrato, in cents. */
  wobble?: number;
}

/** Times are in seconds from the start of the piece. */
interface Synth {
  tone: (at: number, length: number, tone: Tone) => void;
  /** Noise around a pitch: a drum, a rattle or a blast. */
  noise: (at: number, length: number, pitch: number, volume: number) => void;
}

const SEMITONES = 'C.D.EF.G.A.B';
const LEAD_IN = 0.1;
const SILENT = 0.0001;

/** The pitch of a note such as "A4", "C#5" or "Bb2". */
export function hertz(note: string): number {
  const accidental = Number(note[1] === '#') - Number(note[1] === 'b');
  const semitone = SEMITONES.indexOf(note.charAt(0)) + accidental + 12 * Number(note.at(-1));
  return 440 * 2 ** ((semitone - 57) / 12);
}

/** Muffles the sound and adds a fading echo. */
function createEcho(context: BaseAudioContext): AudioNode {
  const filter = new BiquadFilterNode(context, { frequency: 4200 });
  const echo = new DelayNode(context, { delayTime: 0.285 });
  const fade = new GainNode(context, { gain: 0.22 });
  filter.connect(context.destination);
  filter.connect(echo).connect(fade).connect(filter);
  return filter;
}

export function createSynth(context: BaseAudioContext): Synth {
  const zero = context.currentTime + LEAD_IN;
  const output = createEcho(context);
  const hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
  hiss.copyToChannel(
    Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
    0,
  );

  /** Holds its volume for the given share of its length, then dies away. */
  function envelope(at: number, length: number, volume: number, hold: number): AudioNode {
    const node = new GainNode(context, { gain: 0 });
    node.gain
      .setValueAtTime(0, zero + at)
      .linearRampToValueAtTime(volume, zero + at + 0.005)
      .setValueAtTime(volume, zero + at + 0.005 + length * hold)
      .exponentialRampToValueAtTime(SILENT, zero + at + length);
    node.connect(output);
    return node;
  }

  function run(source: AudioScheduledSourceNode, at: number, length: number): void {
    source.start(zero + at);
    source.stop(zero + at + length);
  }

  return {
    tone(at, length, { wave, pitch: [from, to = from], volume, wobble }) {
      const voice = new OscillatorNode(context, { type: wave });
      voice.frequency
        .setValueAtTime(from, zero + at)
        .exponentialRampToValueAtTime(to, zero + at + length);
      voice.connect(envelope(at, length, volume, 0.55));
      run(voice, at, length);
      if (!wobble) return;
      const vibrato = new OscillatorNode(context, { frequency: 6.5 });
      vibrato.connect(new GainNode(context, { gain: wobble })).connect(voice.detune);
      run(vibrato, at, length);
    },

    noise(at, length, frequency, volume) {
      const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
      source
        .connect(new BiquadFilterNode(context, { type: 'bandpass', frequency }))
        .connect(envelope(at, length, volume, 0.1));
      run(source, at, length);
    },
  };
}
