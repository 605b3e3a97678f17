import {
  type PointerEventHandler,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Picture as PictureData } from '../../../server/contract/media.ts';
import { SLIDE_SIZES } from '../../../server/rules/pictures.ts';
import { Badge } from './badge.tsx';
import { IconButton } from './button.tsx';
import { Picture } from './picture.tsx';
import styles from './slideshow.module.css';

const KEY_STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

const MIN_DISTANCE_PX = 40;

type SwipeHandlers = Record<'onPointerDown' | 'onPointerUp', PointerEventHandler>;

/** Reports 1 for a swipe left and -1 for a swipe right. The element needs `touch-action: pan-y`. */
function useSwipe(onSwipe: (step: number) => void): SwipeHandlers {
  const startX = useRef<number>(null);
  return {
    onPointerDown: ({ clientX, isPrimary }) => {
      startX.current = isPrimary ? clientX : null;
    },
    onPointerUp: ({ clientX }) => {
      const distance = (startX.current ?? clientX) - clientX;
      startX.current = null;
      if (Math.abs(distance) >= MIN_DISTANCE_PX) onSwipe(Math.sign(distance));
    },
  };
}

/** Arrow keys belong to a field being edited, and to a dialog that covers the slideshow. */
function isMeantFor(
  slideshow: Element | null,
  { target, altKey, metaKey }: KeyboardEvent,
): boolean {
  if (altKey || metaKey || !(target instanceof Element)) return false;
  if (target.matches('input, select, textarea')) return false;
  return target.closest('dialog')?.contains(slideshow) ?? true;
}

interface SlideshowProps {
  pictures: PictureData[];
  /** Describes a picture that has no text of its own. */
  name: string;
}

/** Moves by arrow key, button or swipe, wraps around, and never moves by itself. */
export function Slideshow({ pictures, name }: SlideshowProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [position, setPosition] = useState(0);
  const count = Math.max(pictures.length, 1);
  const index = ((position % count) + count) % count;
  const move = (step: number): void => setPosition((current) => current + step);
  const swipe = useSwipe(move);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (step && isMeantFor(ref.current, event)) move(step);
  });
  // Before the first paint, so that no key is missed.
  useLayoutEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);

  const picture = pictures[index];
  return (
    <div ref={ref} className={styles.slideshow} role="group" aria-label="Pictures">
      <div className={styles.stage} {...swipe}>
        <Picture
          url={picture?.url}
          srcSet={picture?.srcSet}
          sizes={SLIDE_SIZES}
          alt={picture?.alt || name}
          eager
        />
      </div>
      {count > 1 && (
        <div className={styles.controls}>
          <IconButton icon="left" label="Previous picture" onClick={() => move(-1)} />
          <span aria-live="polite">
            <Badge tone="ink">{`${index + 1} of ${count}`}</Badge>
          </span>
          <IconButton icon="right" label="Next picture" onClick={() => move(1)} />
        </div>
      )}
    </div>
  );
}
