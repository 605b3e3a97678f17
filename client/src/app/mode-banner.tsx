import type { ReactNode } from 'react';
import { classes } from '../lib/classes.ts';
import { useSite } from '../lib/site.ts';
import styles from './mode-banner.module.css';

const WORDING = {
  demo: { name: 'Demo shop', detail: 'No real money, no real loot.' },
  sandbox: { name: 'Square sandbox', detail: 'Test payments only.' },
};

export function ModeBanner(): ReactNode {
  const { mode } = useSite();
  if (mode === 'production') return null;
  const { name, detail } = WORDING[mode];
  return (
    <aside className={classes(styles.banner, styles[mode])} aria-label={name}>
      <strong>{`${name}.`}</strong>
      <span>{` ${detail}`}</span>
    </aside>
  );
}
