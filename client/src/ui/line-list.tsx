import type { ReactNode } from 'react';
import styles from './line-list.module.css';

/** The lines of a cart or an order. */
export function LineList({ children }: { children: ReactNode }): ReactNode {
  return <ul className={styles.list}>{children}</ul>;
}

interface LineProps {
  picture: ReactNode;
  name: ReactNode;
  /** A sum or a button, at the end of the line. */
  end: ReactNode;
  children: ReactNode;
}

export function Line({ picture, name, end, children }: LineProps): ReactNode {
  return (
    <li className={styles.line}>
      <div className={styles.picture}>{picture}</div>
      <div className={styles.body}>
        <div className={styles.words}>
          <p className={styles.name}>{name}</p>
          {children}
        </div>
        {end}
      </div>
    </li>
  );
}
