import { type ReactNode, Suspense } from 'react';
import { onDemand } from '../../../lib/on-demand.ts';
import { useSite, useTitle } from '../../../lib/site.ts';
import { useUser } from '../../../lib/user.ts';
import { PageHeading } from '../../../ui/page-heading.tsx';
import { Spinner } from '../../../ui/spinner.tsx';
import { Stack } from '../../../ui/stack.tsx';
import { AnsweredQuestions } from './answered-questions.tsx';
import { AskForm } from './ask-form.tsx';
import { Answer, Exchange, Exchanges } from './exchange.tsx';
import styles from './faq-page.module.css';
import { Section } from './section.tsx';

const ManageQuestions = onDemand(
  async () => (await import('./manage-questions.tsx')).ManageQuestions,
);

export function FaqPage(): ReactNode {
  useTitle('FAQ');
  const { fixedQuestions } = useSite();
  const user = useUser();

  return (
    <div className={styles.page}>
      <PageHeading title="FAQ">You ask. Something in the dark answers.</PageHeading>
      <Stack>
        <Section title="Frequently Asked Questions">
          <Exchanges>
            {fixedQuestions.map(({ question, answer }, index) => (
              <Exchange key={index} question={question}>
                <Answer>{answer}</Answer>
              </Exchange>
            ))}
          </Exchanges>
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
