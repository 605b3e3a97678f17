import { type ReactNode, useState } from 'react';
import logo from '../assets/logo.svg';
import { useSite } from '../lib/site.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, DialogsWait } from '../ui/dialog.tsx';
import styles from './age-gate.module.css';
import { hasVisited, rememberVisit } from './has-visited.ts';

/** The page loads behind the gate, so it is ready the moment the visitor says yes. */
export function AgeGate({ children }: { children: ReactNode }): ReactNode {
  const { ageGate, ageGateExit, title } = useSite();
  // Decided once: the owner who turns the gate on should not be stopped by it in mid-visit.
  const [isAsking, setAsking] = useState(() => ageGate && !hasVisited());

  function enter(): void {
    rememberVisit();
    setAsking(false);
  }

  return (
    <>
      <DialogsWait value={isAsking}>{children}</DialogsWait>
      {isAsking && (
        <Dialog label="Age check" shape="narrow">
          <div className={styles.gate}>
            <img src={logo} alt="" width={88} height={88} />
            <h2>Halt, mortal!</h2>
            <p>{title} is for grown-ups. Please confirm that you are 18 or older.</p>
            <Button onClick={enter}>Yes I'm 18+</Button>
            <Button tone="stone" onClick={() => location.assign(ageGateExit)}>
              I am under 18
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
