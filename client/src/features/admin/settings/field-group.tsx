import type { ReactNode } from 'react';
import styles from './settings.module.css';

/** Controls whose labels repeat on a page, told apart by the group's name. */
export function FieldGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className={styles.group}>
      <legend>{label}</legend>
      {children}
    </fieldset>
  );
}
