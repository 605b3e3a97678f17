import type { ReactNode } from 'react';
import { useShopDates } from '../../../lib/shop-dates.ts';
import styles from './exchange.module.css';

interface ExchangeProps {
  question: string;
  /** Above the question. */
  note?: ReactNode;
  children: ReactNode;
}

export function Exchanges({ children }: { children: ReactNode }): ReactNode {
  return <ul className={styles.exchanges}>{children}</ul>;
}

/** A question, and whatever replies to it. */
export function Exchange({ question, note, children }: ExchangeProps): ReactNode {
  return (
    <li className={styles.exchange} tabIndex={-1}>
      {note && <p className={styles.note}>{note}</p>}
      <h3 className={styles.question}>{question}</h3>
      {children}
    </li>
  );
}

export function Answer({ children }: { children: string }): ReactNode {
  return <p className={styles.answer}>{children}</p>;
}

export function DateSubmitted({ iso }: { iso: string }): ReactNode {
  const dates = useShopDates();
  if (Number.isNaN(Date.parse(iso))) return 'Unknown';
  return <time dateTime={iso}>{dates.long(iso)}</time>;
}
