import { hash } from 'node:crypto';
import MarkdownIt from 'markdown-it';
import { literalTexts } from '../../../db/schema/settings.ts';
import { cachedUntilChange } from '../../platform/cache.ts';

const markdown = new MarkdownIt('zero', { breaks: true, linkify: true }).enable([
  'emphasis',
  'escape',
  'link',
  'linkify',
  'list',
  'newline',
]);
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.validateLink = (url) => /^(https?:\/\/|mailto:|\/(?!\/))/i.test(url);

/** Most texts have none, and so cost no work and no second copy. */
const MARKUP = /[*_[\\]|https?:|^\s*([-+]|\d+[.)])\s/m;

/** Gives the owner's text as safe HTML, or undefined when it is to be shown as typed. */
export type Formatter = (text: string) => string | undefined;

export const readFormatter = cachedUntilChange([], async ({ db }): Promise<Formatter> => {
  const literal = new Set((await db.select().from(literalTexts)).map(({ digest }) => digest));
  return (text) =>
    MARKUP.test(text) && !literal.has(hash('md5', text)) ? markdown.render(text) : undefined;
});

/** For text that no release stored, and that is therefore always Markdown. */
export function renderMarkdown(text: string): string {
  return markdown.render(text);
}

/** For link previews, which show no formatting. `html` is what the formatter made of the text. */
export function plainTextOf(text: string, html: string | undefined): string {
  return html ? markdown.utils.unescapeAll(html.replace(/<[^>]*>/g, '')).trim() : text;
}
