import type { Picture } from '../contract/media.ts';
import { CARD_SIZES, frameSizes, SLIDE_SIZES, stageSizes } from '../rules/pictures.ts';
import type { FirstData } from '../contract/site.ts';
import { escapeHtml } from './html.ts';

/** As many as fill a phone's first screen. */
const FIRST_CARDS = 4;
const FIRST_ARTWORKS = 3;

function preload(picture: Picture | undefined, sizes: string): string[] {
  if (!picture) return [];
  const { url, srcSet } = picture;
  const choices = srcSet ? ` imagesrcset="${escapeHtml(srcSet)}" imagesizes="${sizes}"` : '';
  return [`<link rel="preload" as="image" href="${escapeHtml(url)}"${choices} />`];
}

/** Starts a page's first pictures while its script is still on the way. */
export function preloadTags({ product, list, artwork, gallery }: FirstData): string[] {
  const cards = list?.firstPage.items.slice(0, FIRST_CARDS) ?? [];
  const frames = gallery?.artworks.slice(0, FIRST_ARTWORKS) ?? [];
  return [
    ...preload(product?.images[0], SLIDE_SIZES),
    ...(artwork ? preload(artwork.picture, stageSizes(artwork.picture)) : []),
    ...cards.flatMap(({ images }) => preload(images[0], CARD_SIZES)),
    ...frames.flatMap(({ picture }) => preload(picture, frameSizes(picture))),
  ];
}
