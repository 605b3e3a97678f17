import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import type { Form } from '../../../lib/use-form.ts';
import { Button } from '../../../ui/button.tsx';
import styles from './editor-form.module.css';
import { UPLOADS_KEY } from './uploader.tsx';

interface EditorFormProps<Values extends FieldValues> {
  form: Form<Values>;
  children: ReactNode;
}

/** A long form whose Save button stays in reach. */
export function EditorForm<Values extends FieldValues>({
  form,
  children,
}: EditorFormProps<Values>): ReactNode {
  const { isDirty, isSubmitting } = form.formState;
  const isUploading = useIsMutating({ mutationKey: UPLOADS_KEY }) > 0;
  return (
    <form className={styles.form} {...form.props}>
      {children}
      <div className={styles.bar}>
        <span className="quiet">{isUploading ? 'Uploading...' : isDirty && 'Unsaved changes'}</span>
        <Button type="submit" busy={isSubmitting || isUploading}>
          {isSubmitting ? 'Saving...' : 'Save'}
        </Button>
      </div>
    </form>
  );
}
