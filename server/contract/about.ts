import type * as z from 'zod';
import { body, formatted, text } from './fields.ts';

export const MAX_ABOUT_LENGTH = 10_000;
export const MAX_PERSON_LENGTH = 200;

export const aboutRequest = body({
  text: text('Text', MAX_ABOUT_LENGTH).default(''),
  person: text('Person', MAX_PERSON_LENGTH).default(''),
});

export type About = z.output<typeof aboutRequest>;

export const aboutReply = aboutRequest.extend({
  textHtml: formatted,
});
export type AboutReply = z.output<typeof aboutReply>;
