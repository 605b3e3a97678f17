export interface Sound {
  /** Both of these reject if it cannot be played. */
  started: Promise<void>;
  ended: Promise<void>;
  stop: () => void;
}

/** A built-in sound: `perform` schedules all of it, and returns its length in seconds. */
type LoadScore = () => Promise<{ perform: (context: BaseAudioContext) => number }>;

function playFile(url: string): Sound {
  const audio = new Audio(url);
  const ended = new Promise<void>((resolve, reject) => {
    // The end of the track pauses it, and so do the listener's media keys.
    audio.onpause = () => resolve();
    audio.onerror = () => reject(new Error(`Could not play ${url}`));
  });
  return { started: audio.play(), ended, stop: () => audio.pause() };
}

function playScore(load: LoadScore): Sound {
  let context: AudioContext | undefined;
  const stop = (): void => {
    void context?.close();
    context = undefined;
  };
  const begin = async (): Promise<number> => {
    const opened = (context = new AudioContext());
    const [{ perform }] = await Promise.all([load(), opened.resume()]);
    return perform(opened);
  };
  const length = begin();
  const ended = length
    .then((seconds) => new Promise<void>((resolve) => setTimeout(resolve, seconds * 1000)))
    .finally(stop);
  return { started: length.then(() => undefined), ended, stop };
}

/**
 * Plays the owner's upload, or else the built-in score. Call it straight from a click: Safari
 * refuses sound that is opened after a download.
 */
export function playSound(upload: string | null, builtIn: LoadScore): Sound {
  const sound = upload ? playFile(upload) : playScore(builtIn);
  // Prevents an unhandled rejection when the caller awaits only one of the two.
  void Promise.allSettled([sound.started, sound.ended]);
  return sound;
}
