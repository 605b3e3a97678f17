import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { SettingsReply } from '../../../../../server/contract/settings.ts';
import { Field, TextArea } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { DraftForm } from '../ui/draft-form.tsx';
import { useSettingsDraft } from './settings-queries.ts';

export function FaqSettings({ settings }: SettingsReply): ReactNode {
  const draft = useSettingsDraft('faq', settings, ({ fixedQuestions }) => ({ fixedQuestions }));
  return (
    <DraftForm draft={draft}>
      <p className="quiet">
        These stand at the top of <Link to="/FAQ">the FAQ page</Link>, above what visitors ask.
      </p>
      {draft.values.fixedQuestions.map((_, index) => (
        <Panel key={index}>
          <Field
            label={`Question ${index + 1}`}
            {...draft.field(`fixedQuestions.${index}.question`)}
          />
          <TextArea
            label={`Answer ${index + 1}`}
            {...draft.field(`fixedQuestions.${index}.answer`)}
          />
        </Panel>
      ))}
    </DraftForm>
  );
}
