import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Question } from '../../../../../server/contract/faq.ts';
import { Badge } from '../../../ui/badge.tsx';
import { Scene } from '../../../ui/scene.tsx';
import { AnswerForm } from './answer-form.tsx';
import { ConfirmDelete } from './confirm-delete.tsx';
import { discardDraft, useDrafts } from './drafts.ts';
import { DateSubmitted, Exchange, Exchanges } from './exchange.tsx';
import { LiveQuestions } from './live-questions.tsx';
import { newestFirst } from './question-list.ts';
import { allQuestions } from './question-source.ts';

export function ManageQuestions(): ReactNode {
  const drafts = useDrafts();
  const [doomed, setDoomed] = useState<Question>();
  const frame = useRef<HTMLDivElement>(null);

  function afterDelete({ id }: Question): void {
    discardDraft(id);
    // The dialog returns focus to a button that is about to go, so it must close first.
    flushSync(() => setDoomed(undefined));
    frame.current?.focus({ preventScroll: true });
  }

  function renderList(listed: Question[]): ReactNode {
    // A question deleted elsewhere stays for as long as it holds typed text.
    const unlisted = Array.from(drafts.values(), ({ question }) => question).filter(
      ({ id }) => !listed.some((row) => row.id === id),
    );
    const questions = newestFirst([...listed, ...unlisted]);
    if (questions.length === 0) {
      return (
        <Scene art="empty" title="No questions">
          Nobody wants anything from you. Enjoy it while it lasts.
        </Scene>
      );
    }
    return (
      <Exchanges>
        {questions.map((question) => (
          <Exchange
            key={question.id}
            question={question.question}
            note={
              <>
                <DateSubmitted iso={question.dateSubmitted} />
                {!question.answer && <Badge tone="potion">Unanswered</Badge>}
                {unlisted.includes(question) && <Badge tone="parchment">Unsaved draft</Badge>}
              </>
            }
          >
            <AnswerForm
              question={question}
              text={drafts.get(question.id)?.text ?? question.answer}
              onDelete={() => setDoomed(question)}
            />
          </Exchange>
        ))}
      </Exchanges>
    );
  }

  return (
    <div ref={frame} tabIndex={-1}>
      <LiveQuestions source={allQuestions} failure="Failed to fetch admin questions">
        {renderList}
      </LiveQuestions>
      {doomed && (
        <ConfirmDelete
          question={doomed}
          onDeleted={() => afterDelete(doomed)}
          onCancel={() => setDoomed(undefined)}
        />
      )}
    </div>
  );
}
