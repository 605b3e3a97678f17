import type { ReactNode } from 'react';
import styles from './field-row.module.css';

/** Short fields side by side, as many as fit. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}
