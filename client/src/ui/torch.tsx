import type { ReactNode } from 'react';
import styles from './torch.module.css';

/** A wall torch and its glow, in a theme that has scenery. It is 1em wide. */
export function Torch(): ReactNode {
  return <span className={styles.torch} />;
}
