import { use, useEffect, useState, useSyncExternalStore } from 'react';
import { DialogsPaused } from './dialog.tsx';

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** Turns true once the component has been in view for `ms`: not behind the age gate, or another tab. */
export function useSeenFor(ms: number): boolean {
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  const isCovered = use(DialogsPaused);
  const [wasSeen, setSeen] = useState(false);
  useEffect(() => {
    if (isHidden || isCovered) return undefined;
    const timer = setTimeout(() => setSeen(true), ms);
    return () => clearTimeout(timer);
  }, [ms, isHidden, isCovered]);
  return wasSeen;
}
