import type { ReactNode } from 'react';
import styles from './panel.module.css';
import { Stack } from './stack.tsx';

interface PanelProps {
  title?: string;
  children: ReactNode;
}

/** A box that holds one part of a page. */
export function Panel({ title, children }: PanelProps): ReactNode {
  return (
    <section className={styles.panel}>
      <Stack>
        {title && <h2>{title}</h2>}
        {children}
      </Stack>
    </section>
  );
}
