import * as z from 'zod';
import type { Category, Item, ItemsReply } from './catalog.ts';
import type { Artwork, GalleryReply, Showcase } from './gallery.ts';
import { orderMode } from './orders.ts';
import { publicSettings } from './settings.ts';

/** What every page needs. The server also embeds it in the HTML. */
export const site = publicSettings.extend({
  mode: orderMode,
  sendsMail: z.boolean(),
  apiKey: z.string().nullable().describe('To be sent as x-api-key, when set'),
});
export type Site = z.infer<typeof site>;

/** The JSON inside `<script id="first-data">`: what the page would otherwise ask for first. */
export interface FirstData {
  site: Site;
  categories?: Category[];
  list?: { slug: string; firstPage: ItemsReply };
  product?: Item;
  showcase?: Showcase;
  gallery?: GalleryReply;
  artwork?: Artwork;
}

export type DrawFirstScreen = (path: string, data: FirstData) => string;
