import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './field.module.css';

interface Labelled {
  label: string;
  /** What to type, or what it does. */
  hint?: string;
  error?: string;
}

interface ControlProps {
  id: string;
  className: string | undefined;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

interface FrameProps extends Labelled {
  children: (control: ControlProps) => ReactNode;
}

/** Ties a label and an error to any control. */
function Frame({ label, hint, error, children }: FrameProps): ReactNode {
  const id = useId();
  const errorId = `${id}-error`;
  const hintId = `${id}-hint`;
  return (
    <div className={styles.field}>
      <label className={styles.label} htmlFor={id}>
        {label}
      </label>
      {children({
        id,
        className: styles.control,
        'aria-invalid': Boolean(error),
        'aria-describedby':
          [error && errorId, hint && hintId].filter(Boolean).join(' ') || undefined,
      })}
      {error && (
        <p id={errorId} className={styles.error} role="alert">
          {error}
        </p>
      )}
      {hint && (
        <p id={hintId} className={styles.hint}>
          {hint}
        </p>
      )}
    </div>
  );
}

type Props<Tag extends 'input' | 'select' | 'textarea'> = Labelled & ComponentProps<Tag>;

export function Field({ label, hint, error, ...rest }: Props<'input'>): ReactNode {
  return (
    <Frame label={label} hint={hint} error={error}>
      {(control) => <input {...control} {...rest} />}
    </Frame>
  );
}

export function Select({ label, hint, error, ...rest }: Props<'select'>): ReactNode {
  return (
    <Frame label={label} hint={hint} error={error}>
      {(control) => <select {...control} {...rest} />}
    </Frame>
  );
}

export function TextArea({ label, hint, error, ...rest }: Props<'textarea'>): ReactNode {
  return (
    <Frame label={label} hint={hint} error={error}>
      {(control) => <textarea rows={4} {...control} {...rest} />}
    </Frame>
  );
}
