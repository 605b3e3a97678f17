import * as z from 'zod';
import { body, formatted, newId, isoTime, nextCursor, requiredText } from './fields.ts';

export const FAQ_PAGE_SIZE = 10;
export const MAX_QUESTION_LENGTH = 1000;
export const MAX_ANSWER_LENGTH = 10_000;

export const question = z
  .object({
    id: z.guid(),
    question: z.string(),
    answer: z.string().describe('Empty until answered'),
    answerHtml: formatted,
    dateSubmitted: isoTime,
  })
  .meta({ id: 'Question' });
export type Question = z.infer<typeof question>;

export const questionsReply = z.object({ questions: z.array(question), cursor: nextCursor });
export type QuestionsReply = z.infer<typeof questionsReply>;

/** Sorts as text the way the database sorts the rows, so a browser can place a pushed question. */
export function positionOf({ dateSubmitted, id }: Question): string {
  return `${dateSubmitted}_${id}`;
}

export const askRequest = body({
  id: newId,
  question: requiredText('Question', MAX_QUESTION_LENGTH, 'Question cannot be empty'),
});

export const answerRequest = body({
  answer: requiredText('Answer', MAX_ANSWER_LENGTH, 'Answer cannot be empty'),
});

const BAD_CURSOR = 'cursor is not one of ours';
const position = z
  .string(BAD_CURSOR)
  // Postgres has no year zero.
  .regex(/^[1-9]/, BAD_CURSOR)
  .transform((cursor) => cursor.split('_'))
  .pipe(
    z.tuple([z.iso.datetime({ precision: 3, error: BAD_CURSOR }), z.guid(BAD_CURSOR)], BAD_CURSOR),
  );

export type Position = z.output<typeof position>;

export const questionsQuery = z.object({
  cursor: z.preprocess((cursor) => (cursor === '' ? undefined : cursor), position.optional()),
});
