import type { ReactNode } from 'react';
import { Icon } from '../../../ui/icon.tsx';
import styles from './section.module.css';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className={styles.section} open>
      <summary className={styles.summary}>
        <h2>{title}</h2>
        <Icon name="right" />
      </summary>
      <div className={styles.content}>{children}</div>
    </details>
  );
}
