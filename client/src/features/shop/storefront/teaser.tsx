import type { ReactNode } from 'react';
import { Countdown } from '../catalog/countdown.tsx';
import styles from './teaser.module.css';

/** Stands where the ways to buy will be. */
export function Teaser({ releaseAt }: { releaseAt: string }): ReactNode {
  const when = new Date(releaseAt).toLocaleString('en-US', {
    weekday: 'long',
    month: 'long',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'short',
  });
  return (
    <div className={styles.teaser}>
      <p className={styles.countdown}>
        <Countdown until={releaseAt} />
      </p>
      <p>{when}</p>
      <p className="quiet">No need to reload: the chest opens by itself, for everyone at once.</p>
    </div>
  );
}
