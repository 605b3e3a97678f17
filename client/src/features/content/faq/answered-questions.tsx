import type { ReactNode } from 'react';
import { Scene } from '../../../ui/scene.tsx';
import { Answer, DateSubmitted, Exchange, Exchanges } from './exchange.tsx';
import { LiveQuestions } from './live-questions.tsx';
import { answeredQuestions } from './question-source.ts';

export function AnsweredQuestions(): ReactNode {
  return (
    <LiveQuestions source={answeredQuestions} failure="Failed to find questions">
      {(questions) =>
        questions.length === 0 ? (
          <Scene art="empty" title="Nothing but echoes">
            No answers yet. Ask something, and it turns up here the moment it gets one.
          </Scene>
        ) : (
          <Exchanges>
            {questions.map(({ id, question, answer, dateSubmitted }) => (
              <Exchange key={id} question={question} note={<DateSubmitted iso={dateSubmitted} />}>
                <Answer>{answer}</Answer>
              </Exchange>
            ))}
          </Exchanges>
        )
      }
    </LiveQuestions>
  );
}
