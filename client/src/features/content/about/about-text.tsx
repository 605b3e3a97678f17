import { useQuery } from '@tanstack/react-query';
import { type ReactNode, Suspense, useState } from 'react';
import { useFailureToast } from '../../../lib/notify.ts';
import { onDemand } from '../../../lib/on-demand.ts';
import { useUser } from '../../../lib/user.ts';
import { Button } from '../../../ui/button.tsx';
import { Outage } from '../../../ui/scene.tsx';
import { Spinner } from '../../../ui/spinner.tsx';
import { aboutQuery } from './about-queries.ts';
import styles from './about-text.module.css';

const AboutForm = onDemand(async () => (await import('./about-form.tsx')).AboutForm);

export function AboutText(): ReactNode {
  const { data: about, error, refetch } = useQuery(aboutQuery);
  const user = useUser();
  const [stage, setStage] = useState<'viewing' | 'editing' | 'edited'>('viewing');
  useFailureToast(about ? null : error, "Satanic black magic shit...something's not right");
  if (!about) return error ? <Outage onRetry={refetch} /> : <Spinner />;

  // The form stays open if the session ends, so the owner can sign in again and still save.
  if (stage === 'editing') {
    return (
      <Suspense fallback={<Spinner />}>
        <AboutForm initial={about} onDone={() => setStage('edited')} />
      </Suspense>
    );
  }
  return (
    <div className={styles.about}>
      <div className={styles.scroll}>
        <p className={styles.text}>{about.text}</p>
        {about.person && <p className={styles.person}>{about.person}</p>}
      </div>
      {user && (
        <Button autoFocus={stage === 'edited'} onClick={() => setStage('editing')}>
          Edit Text
        </Button>
      )}
    </div>
  );
}
