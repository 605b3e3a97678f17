import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { SettingsReply } from '../../../../../server/contract/settings.ts';
import { Field } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { DraftForm } from '../ui/draft-form.tsx';
import { MediaChoice } from './media-choice.tsx';
import { useSettingsDraft } from './settings-queries.ts';

export function AboutSettings({ settings }: SettingsReply): ReactNode {
  const draft = useSettingsDraft('about', settings, ({ aboutPicture, aboutLinks }) => ({
    aboutPicture,
    aboutLinks,
  }));
  return (
    <DraftForm draft={draft}>
      <p className="quiet">
        The text is edited on <Link to="/about">the About page</Link> itself.
      </p>
      <Panel>
        <MediaChoice
          label="Your picture"
          builtIn="/shell/about.svg"
          url={draft.values.aboutPicture}
          onChange={(url) => draft.set('aboutPicture', url)}
        />
      </Panel>
      {draft.values.aboutLinks.map((_, index) => (
        <Panel key={index}>
          <Field label={`Link ${index + 1} label`} {...draft.field(`aboutLinks.${index}.label`)} />
          <Field
            label={`Link ${index + 1} address`}
            type="url"
            {...draft.field(`aboutLinks.${index}.url`)}
          />
        </Panel>
      ))}
    </DraftForm>
  );
}
