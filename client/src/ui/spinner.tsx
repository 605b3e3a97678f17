import type { ReactNode } from 'react';
import styles from './spinner.module.css';

export function Spinner({ label = 'Loading...' }: { label?: string }): ReactNode {
  return (
    <div className={styles.spinner} role="status">
      <span className={styles.ring} />
      <span>{label}</span>
    </div>
  );
}
