import type { ReactNode } from 'react';
import styles from './archway.module.css';

/** A picture, seen through the theme's doorway if it has one. */
export function Archway({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.archway}>
      <div className={styles.opening}>{children}</div>
    </div>
  );
}
