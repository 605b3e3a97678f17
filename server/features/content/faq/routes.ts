import type { Handlers } from '../../../platform/api/handlers.ts';
import { cachedJson } from '../../../platform/reply-cache.ts';
import { answerQuestion, askQuestion, deleteQuestion } from './changes.ts';
import { listAll, listAnswered } from './queries.ts';

export const faqHandlers = {
  // The first page is read anew after any change to the FAQ, so it stands for them all.
  'GET /faq': cachedJson([listAnswered], ({ deps, query }) => listAnswered(deps, query.cursor)),
  'POST /faq': async ({ deps, body }) => ({ id: (await askQuestion(deps, body.question)).id }),
  'GET /admin/faq': ({ deps, query }) => listAll(deps, query.cursor),
  'PATCH /admin/faq/:id': ({ deps, params, body }) => answerQuestion(deps, params.id, body.answer),
  'DELETE /admin/faq/:id': async ({ deps, params }) => ({
    id: (await deleteQuestion(deps, params.id)).id,
  }),
} satisfies Partial<Handlers>;
