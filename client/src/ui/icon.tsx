import type { ReactNode } from 'react';
import styles from './icon.module.css';

export type IconName = keyof typeof PATHS;

const PATHS = {
  cart: 'M2.5 4h3l2.5 12h10.5l2.5-8.5H6.5M8.5 20a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0m8 0a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0',
  enlarge: 'M14 4h6v6m0-6-6 6m-4 10H4v-6m0 6 6-6',
  grip: 'M5 8h14M5 12h14M5 16h14',
  close: 'M5.5 5 19 18.5M18.5 5.5 5 19',
  heart:
    'M12 20.5C5 15.5 2.8 12 3 8.6 3.3 4 9.5 2.7 12 7.5c2.5-4.8 8.8-3.6 9 1.1.2 3.4-2 6.9-9 11.9z',
  key: 'M3.5 16a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0m8-3.5L20 4m-1.5 1.5 3 3M15 9l2.2 2.2',
  search: 'M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0m11.5 5 5 5',
  left: 'M15 4.5 7.5 12l7.5 7.5',
  right: 'm9 4.5 7.5 7.5L9 19.5',
  plus: 'M12 4.5v15M4.5 12h15',
  receipt: 'M5.5 3h13v18l-3.2-2-3.3 2-3.3-2-3.2 2zM9 8.5h6m-6 4h6',
  pictures: 'M3.5 8.5h12v12h-12zM8.5 3.5h12v12',
};

/** Decoration only: the control around it carries the name. */
export function Icon(props: { name: IconName } | { path: string }): ReactNode {
  return (
    <svg className={styles.icon} viewBox="0 0 24 24" aria-hidden="true">
      <path d={'path' in props ? props.path : PATHS[props.name]} />
    </svg>
  );
}
