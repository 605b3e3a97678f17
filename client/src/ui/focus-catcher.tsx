import { type ReactNode, useEffect, useRef } from 'react';

/** Takes the focus when the focused element inside it is removed, such as a row's button. */
export function FocusCatcher({ children }: { children: ReactNode }): ReactNode {
  const region = useRef<HTMLDivElement>(null);
  const lastFocused = useRef<Element>(null);
  useEffect(() => {
    if (lastFocused.current?.isConnected === false && document.activeElement === document.body) {
      region.current?.focus({ preventScroll: true });
    }
  });
  return (
    <div ref={region} tabIndex={-1} onFocus={({ target }) => (lastFocused.current = target)}>
      {children}
    </div>
  );
}
