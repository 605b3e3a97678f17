import type { ReactNode } from 'react';
import styles from './standing.module.css';

interface StandingProps {
  status: string;
  /** Without one, the status is as quiet as the facts. */
  tone?: 'torch' | 'slime' | 'mana';
  /** The empty ones are left out. */
  facts: (string | false | null)[];
}

/** A status and its facts, as in "To ship · May 4, 2026 · Letter". It wraps between facts. */
export function Standing({ status, tone, facts }: StandingProps): ReactNode {
  return (
    <p className={styles.standing}>
      <strong className={tone && styles[tone]}>{status}</strong>
      {facts.filter(Boolean).map((fact, index) => (
        <span key={index} className={styles.fact}>
          <span className={styles.dot}> · </span>
          {fact}
        </span>
      ))}
    </p>
  );
}
