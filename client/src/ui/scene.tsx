import type { ReactNode } from 'react';
import emptyChest from '../assets/empty-chest.svg';
import loot from '../assets/loot.svg';
import notFound from '../assets/not-found.svg';
import outage from '../assets/outage.svg';
import { Button } from './button.tsx';
import styles from './scene.module.css';

const ART = { empty: emptyChest, loot, lost: notFound, outage };

interface SceneProps {
  art: keyof typeof ART;
  title: string;
  /** `h1` when the scene is the whole page. */
  heading?: 'h1' | 'h2';
  action?: ReactNode;
  children: ReactNode;
}

/** A picture, a headline and a next step, for an empty, missing, failed or finished state. */
export function Scene({
  art,
  title,
  heading: Heading = 'h2',
  action,
  children,
}: SceneProps): ReactNode {
  return (
    <div className={styles.scene} data-art={art}>
      <img className={styles.art} src={ART[art]} alt="" width={400} height={300} />
      <Heading className={styles.title}>{title}</Heading>
      <p className={styles.text}>{children}</p>
      {action}
    </div>
  );
}

interface OutageProps extends Pick<SceneProps, 'heading'> {
  onRetry: () => unknown;
}

export function Outage({ heading, onRetry }: OutageProps): ReactNode {
  return (
    <Scene
      art="outage"
      title="The torches went out"
      heading={heading}
      action={<Button onClick={() => onRetry()}>Try again</Button>}
    >
      We couldn't load this. Nothing is lost, it's just very dark in here.
    </Scene>
  );
}
