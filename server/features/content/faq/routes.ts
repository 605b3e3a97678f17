import { Router } from 'express';
import {
  answerRequest,
  askRequest,
  questionParams,
  questionsQuery,
} from '../../../contract/faq.ts';
import type { Deps } from '../../../platform/deps.ts';
import { parse } from '../../../platform/errors.ts';
import { limitRate } from '../../../platform/rate-limit.ts';
import { keptJson } from '../../../platform/reply-cache.ts';
import { answerQuestion, askQuestion, deleteQuestion } from './changes.ts';
import { listAll, listAnswered } from './queries.ts';

export function faqRoutes(deps: Deps): Router {
  const router = Router();

  router.get(
    '/api/faq',
    // The first page is read anew after any change to the FAQ, so it stands for them all.
    keptJson(deps, [listAnswered], (req) =>
      listAnswered(deps, parse(questionsQuery, req.query).cursor),
    ),
  );

  router.post('/api/faq', limitRate(deps, 'question'), async (req, res) => {
    const { id } = await askQuestion(deps, parse(askRequest, req.body).question);
    res.status(201).json({ id });
  });

  return router;
}

export function faqAdminRoutes(deps: Deps): Router {
  const router = Router();

  router.get('/api/admin/faq', async (req, res) => {
    res.json(await listAll(deps, parse(questionsQuery, req.query).cursor));
  });

  router.patch('/api/admin/faq/:id', async (req, res) => {
    const { id } = parse(questionParams, req.params);
    res.json(await answerQuestion(deps, id, parse(answerRequest, req.body).answer));
  });

  router.delete('/api/admin/faq/:id', async (req, res) => {
    const { id } = await deleteQuestion(deps, parse(questionParams, req.params).id);
    res.json({ id });
  });

  return router;
}
