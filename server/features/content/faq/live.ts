import type { Transaction } from '../../../../db/connection.ts';
import type { QuestionRow } from '../../../../db/schema/content.ts';
import type { LivePush, QuestionPush } from '../../../contract/live.ts';
import { announce } from '../../../platform/changes.ts';
import { rowFeed } from '../../../platform/live/feed.ts';
import { findQuestions } from './queries.ts';

/** A deleted row cannot say whether visitors knew of it, so its announcement does. */
const WAS_PUBLIC = '+public';

export function announceQuestion(tx: Transaction, { id, answer }: QuestionRow): Promise<void> {
  return announce(tx, 'faq', answer ? id + WAS_PUBLIC : id);
}

export const faqFeed = rowFeed({
  follows: 'faq',
  topics: { faq: 'anyone', 'faq-admin': 'owner' },
  async read(deps, announced) {
    const ids = [...new Set(announced.map((id) => id.replace(WAS_PUBLIC, '')))];
    const found = await findQuestions(deps, ids);
    return ids.flatMap((id) => {
      const question = found.get(id);
      const push: QuestionPush = question ? { type: 'upsert', question } : { type: 'delete', id };
      const isPublic = question ? question.answer !== '' : announced.includes(id + WAS_PUBLIC);
      const pushes: LivePush[] = [{ topic: 'faq-admin', ...push }];
      if (isPublic) pushes.push({ topic: 'faq', ...push });
      return pushes;
    });
  },
});
