import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import {
  type About,
  aboutRequest,
  MAX_ABOUT_LENGTH,
  MAX_PERSON_LENGTH,
} from '../../../../../server/contract/about.ts';
import { notify } from '../../../lib/notify.ts';
import { useSite } from '../../../lib/site.ts';
import { useForm } from '../../../lib/use-form.ts';
import { Button, ButtonRow } from '../../../ui/button.tsx';
import { Field, TextArea } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Stack } from '../../../ui/stack.tsx';
import { saveAbout } from './about-queries.ts';

interface AboutFormProps {
  initial: About;
  onDone: () => void;
}

export function AboutForm({ initial, onDone }: AboutFormProps): ReactNode {
  const { artistName } = useSite();
  const save = useMutation({
    mutationFn: saveAbout,
    onSuccess() {
      notify.success('Yippee!');
      onDone();
    },
    onError(error) {
      notify.failure(error, `Wait, ${artistName}...do it my way. Something ain't right`);
    },
  });
  const { props, field } = useForm(aboutRequest, initial, (about) => save.mutate(about));

  return (
    <Panel>
      <form {...props}>
        <Stack>
          <TextArea
            label="About text"
            rows={14}
            autoFocus
            maxLength={MAX_ABOUT_LENGTH}
            {...field('text')}
          />
          <Field
            label="Person"
            placeholder="Enter the person's name"
            maxLength={MAX_PERSON_LENGTH}
            {...field('person')}
          />
          <ButtonRow>
            <Button type="submit" busy={save.isPending}>
              Save
            </Button>
            <Button tone="stone" onClick={onDone}>
              Cancel
            </Button>
          </ButtonRow>
        </Stack>
      </form>
    </Panel>
  );
}
