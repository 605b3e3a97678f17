import type { ReactNode } from 'react';
import loot from '../../../assets/loot.svg';
import { useSite } from '../../../lib/site.ts';
import { Archway } from '../../../ui/archway.tsx';
import { ButtonLink } from '../../../ui/button.tsx';
import { Icon } from '../../../ui/icon.tsx';
import { Torch } from '../../../ui/torch.tsx';
import styles from './hero.module.css';

export function Hero(): ReactNode {
  const { artistName } = useSite();
  return (
    <div className={styles.hero}>
      <div className={styles.words}>
        <h1 className={styles.heading}>HOME</h1>
        <p className={styles.welcome}>
          Come in, it's <em>damp.</em>
        </p>
        <p
          className={styles.pitch}
        >{`Art by ${artistName}, who was told to go outside and went underground instead. Take what you like. Then pay for it, you animal.`}</p>
        <ButtonLink size="large" to="/shop">
          Enter the shop <Icon name="right" />
        </ButtonLink>
      </div>
      <div className={styles.gate}>
        <Torch />
        <Archway>
          <div className={styles.vault}>
            <img src={loot} alt="" width={400} height={300} />
          </div>
        </Archway>
        <Torch />
      </div>
    </div>
  );
}
