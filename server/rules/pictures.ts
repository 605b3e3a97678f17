// How wide pictures are shown. Shared, so that a page's HTML preloads the very file that it draws.
import type { ArtworkPicture } from '../contract/gallery.ts';

export const PLACEHOLDER_PICTURE = '/placeholder.svg';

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
