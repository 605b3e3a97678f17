// The sizes that pictures are stored in, and how wide they are shown.
import type { ArtworkPicture } from '../contract/gallery.ts';

export const PLACEHOLDER_PICTURE = '/placeholder.svg';

/** Beyond this many times as long as wide, or the reverse, a picture is a strip or a comic. */
export const STRIP_RATIO = 3;

export const PREVIEW_SIZE = { width: 1200, height: 630 };

export const CARD_SIZES = '(min-width: 768px) 280px, 45vw';
export const SLIDE_SIZES = '(min-width: 768px) 480px, 100vw';

/** Width over height in the gallery's grid. Beyond these, as for a long comic, it gets margins. */
export function frameRatio({ width, height }: ArtworkPicture): number {
  return Math.min(Math.max(width / height, 0.5), 3);
}

export function frameSizes(picture: ArtworkPicture): string {
  const ratio = frameRatio(picture);
  return `(min-width: 768px) ${Math.round(ratio * 360)}px, ${ratio > 1.2 ? 92 : 56}vw`;
}

/** A fitted picture is as wide as the window, unless the window's height holds it back. */
export function stageSizes({ width, height }: ArtworkPicture, scale = 1): string {
  const zoom = Math.ceil(scale);
  const byHeight = Math.round((100 * zoom * width) / height);
  return `(min-aspect-ratio: ${width}/${height}) ${byHeight}vh, ${100 * zoom}vw`;
}

const AVIF_WIDTHS = [240, 360, 540, 750, 1080];

/** The AVIF sizes of a picture whose largest size is this wide. Larger ones would be slow to make. */
export function avifWidths(largest: number): number[] {
  const smaller = AVIF_WIDTHS.filter((width) => width < largest);
  return smaller.length < AVIF_WIDTHS.length ? [...smaller, largest] : smaller;
}

/** What a browser that takes AVIF chooses from, given a stored picture's WebP sizes. */
export function avifSrcSet(srcSet: string): string {
  const sizes = [...srcSet.matchAll(/(\S+\/)(\d+)\.webp \d+w/g)];
  const [, folder = '', largest] = sizes.at(-1) ?? [];
  const widths = avifWidths(Number(largest));
  return [
    ...widths.map((width) => `${folder}${width}.avif ${width}w`),
    ...sizes.filter(([, , width]) => Number(width) > Math.max(...widths)).map(([entry]) => entry),
  ].join(', ');
}
