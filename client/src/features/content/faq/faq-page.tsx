import { type ReactNode, Suspense } from 'react';
import { onDemand } from '../../../lib/on-demand.ts';
import { useSite, useTitle } from '../../../lib/site.ts';
import { useUser } from '../../../lib/user.ts';
import { Icon } from '../../../ui/icon.tsx';
import { PageHeading } from '../../../ui/page-heading.tsx';
import { Scene } from '../../../ui/scene.tsx';
import { Spinner } from '../../../ui/spinner.tsx';
import { Stack } from '../../../ui/stack.tsx';
import { AskForm } from './ask-form.tsx';
import styles from './faq-page.module.css';
import { LiveQuestions } from './live-questions.tsx';
import { Answer, DateSubmitted, QuestionItem, QuestionItems } from './question-item.tsx';
import { answeredQuestions } from './question-source.ts';

const ManageQuestions = onDemand(
  async () => (await import('./manage-questions.tsx')).ManageQuestions,
);

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className={styles.section} open>
      <summary className={styles.summary}>
        <h2>{title}</h2>
        <Icon name="right" />
      </summary>
      <div className={styles.content}>{children}</div>
    </details>
  );
}

function AnsweredQuestions(): ReactNode {
  return (
    <LiveQuestions source={answeredQuestions} failure="Failed to find questions">
      {(questions) =>
        questions.length === 0 ? (
          <Scene art="empty" title="Nothing but echoes">
            No answers yet. Ask something, and it turns up here the moment it gets one.
          </Scene>
        ) : (
          <QuestionItems>
            {questions.map(({ id, question, answer, dateSubmitted }) => (
              <QuestionItem
                key={id}
                question={question}
                note={<DateSubmitted iso={dateSubmitted} />}
              >
                <Answer>{answer}</Answer>
              </QuestionItem>
            ))}
          </QuestionItems>
        )
      }
    </LiveQuestions>
  );
}

export function FaqPage(): ReactNode {
  useTitle('FAQ');
  const { fixedQuestions } = useSite();
  const user = useUser();

  return (
    <div className={styles.page}>
      <PageHeading title="FAQ">You ask. Something in the dark answers.</PageHeading>
      <Stack>
        <Section title="Frequently Asked Questions">
          <QuestionItems>
            {fixedQuestions.map(({ question, answer }, index) => (
              <QuestionItem key={index} question={question}>
                <Answer>{answer}</Answer>
              </QuestionItem>
            ))}
          </QuestionItems>
        </Section>
        <Section title="Ask a Question">
          <AskForm />
        </Section>
        <Section title="Previously Asked Questions">
          <AnsweredQuestions />
        </Section>
        {user && (
          <Section title="Admin: Manage Questions">
            <Suspense fallback={<Spinner />}>
              <ManageQuestions />
            </Suspense>
          </Section>
        )}
      </Stack>
    </div>
  );
}
