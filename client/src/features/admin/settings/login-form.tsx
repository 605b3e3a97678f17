import type { ReactNode } from 'react';
import type { ZodType } from 'zod';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { queryClient } from '../../../lib/query-client.ts';
import { type Draft, useDraft } from '../../../lib/use-draft.ts';
import { Button } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Stack } from '../../../ui/stack.tsx';
import styles from './settings.module.css';

interface LoginFormProps {
  title: string;
  /** Under `/admin/account`. */
  path: string;
  schema: ZodType;
  /** The fields that stay filled after a save. */
  shown?: Record<string, string>;
  /** The names of those that are emptied. */
  secrets?: string[];
  children: (field: Draft<unknown>['field']) => ReactNode;
}

/** Changes one part of the login, for the current password. */
export function LoginForm({
  title,
  path,
  schema,
  shown,
  secrets = [],
  children,
}: LoginFormProps): ReactNode {
  const blanks = Object.fromEntries([...secrets, 'currentPassword'].map((name) => [name, '']));
  const draft = useDraft({
    schema,
    initial: { ...shown, ...blanks },
    async save(body) {
      await api(`/admin/account/${path}`, { method: 'PUT', body });
      await queryClient.invalidateQueries();
      notify.success(`${title} changed. Your other devices are signed out.`);
      return { ...body, ...blanks };
    },
  });
  return (
    <Panel title={title}>
      <form noValidate aria-label={title} onSubmit={draft.submit}>
        <Stack>
          {children(draft.field)}
          <Field
            label="Current password"
            type="password"
            autoComplete="current-password"
            {...draft.field('currentPassword')}
          />
          <div className={styles.buttons}>
            <Button type="submit" busy={draft.isSaving}>
              Change {title.toLowerCase()}
            </Button>
          </div>
        </Stack>
      </form>
    </Panel>
  );
}
