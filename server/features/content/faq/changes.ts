import { eq } from 'drizzle-orm';
import type { Transaction } from '../../../../db/connection.ts';
import { type QuestionRow, questions } from '../../../../db/schema/content.ts';
import type { Question } from '../../../contract/faq.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { transact } from '../../../platform/transact.ts';
import { queueMail } from '../../mail/index.ts';
import { announceQuestion } from './live.ts';
import { presentQuestion } from './queries.ts';

function change(deps: Deps, write: (tx: Transaction) => Promise<QuestionRow[]>): Promise<Question> {
  return transact(deps, async (tx) => {
    const [row] = await write(tx);
    if (!row) throw new ShopError('NOT_FOUND', 'That question has been deleted');
    await announceQuestion(tx, row);
    return presentQuestion(row);
  });
}

export function askQuestion(deps: Deps, question: string): Promise<Question> {
  return change(deps, async (tx) => {
    await queueMail(tx, {
      about: 'new question',
      to: null,
      subject: 'New question',
      paragraphs: ['A visitor asks:', question],
      link: { label: 'Answer it', path: '/admin/questions' },
    });
    return tx.insert(questions).values({ question }).returning();
  });
}

export function answerQuestion(deps: Deps, id: string, answer: string): Promise<Question> {
  return change(deps, (tx) =>
    tx.update(questions).set({ answer }).where(eq(questions.id, id)).returning(),
  );
}

export function deleteQuestion(deps: Deps, id: string): Promise<Question> {
  return change(deps, (tx) => tx.delete(questions).where(eq(questions.id, id)).returning());
}
