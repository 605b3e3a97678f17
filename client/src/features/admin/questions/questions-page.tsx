import type { ReactNode } from 'react';
import { Panel } from '../../../ui/panel.tsx';
import { ManageQuestions } from '../../content/index.ts';
import { OfficePage } from '../ui/office-page.tsx';

export function QuestionsPage(): ReactNode {
  return (
    <OfficePage title="Questions">
      <Panel title="Asked by visitors">
        <p className="quiet">A question shows on the FAQ page as soon as you answer it.</p>
        <ManageQuestions />
      </Panel>
    </OfficePage>
  );
}
