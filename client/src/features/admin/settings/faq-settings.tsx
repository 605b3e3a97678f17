import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { SettingsReply } from '../../../../../server/contract/settings.ts';
import { Field, TextArea } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { EditorForm } from '../ui/editor-form.tsx';
import { pick, useSettingsEditor } from './use-settings-editor.ts';

export function FaqSettings({ settings }: SettingsReply): ReactNode {
  const form = useSettingsEditor('faq', settings, pick('fixedQuestions'));
  return (
    <EditorForm form={form}>
      <p className="quiet">
        These stand at the top of <Link to="/FAQ">the FAQ page</Link>, above what visitors ask.
      </p>
      {form.values.fixedQuestions.map((_, index) => (
        <Panel key={index}>
          <Field
            label={`Question ${index + 1}`}
            {...form.field(`fixedQuestions.${index}.question`)}
          />
          <TextArea
            label={`Answer ${index + 1}`}
            {...form.field(`fixedQuestions.${index}.answer`)}
          />
        </Panel>
      ))}
    </EditorForm>
  );
}
