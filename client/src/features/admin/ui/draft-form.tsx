import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Draft } from '../../../lib/use-draft.ts';
import { Button } from '../../../ui/button.tsx';
import styles from './draft-form.module.css';
import { UPLOADS_KEY } from './uploader.tsx';

interface DraftFormProps {
  draft: Pick<Draft<unknown>, 'submit' | 'isSaving' | 'isChanged'>;
  saveLabel?: string;
  children: ReactNode;
}

/** A long form whose Save button stays in reach. */
export function DraftForm({ draft, saveLabel = 'Save', children }: DraftFormProps): ReactNode {
  const isUploading = useIsMutating({ mutationKey: UPLOADS_KEY }) > 0;
  return (
    <form className={styles.form} noValidate onSubmit={draft.submit}>
      {children}
      <div className={styles.bar}>
        <span className="quiet">
          {isUploading ? 'Uploading...' : draft.isChanged && 'Unsaved changes'}
        </span>
        <Button type="submit" busy={draft.isSaving || isUploading}>
          {draft.isSaving ? 'Saving...' : saveLabel}
        </Button>
      </div>
    </form>
  );
}
