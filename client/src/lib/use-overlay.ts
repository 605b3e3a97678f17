import { useEffect, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';

export interface Overlay {
  isOpen: boolean;
  open: () => void;
  close: () => void;
}

/** A panel or a popup with an entry of its own in the history, so that Back closes it alone. */
export function useOverlay(name: string): Overlay {
  const navigate = useNavigate();
  const location = useLocation();
  const layer = `[overlay ${name}]`;
  const below = String(location.state ?? '');
  const isClosing = useRef(false);
  useEffect(() => {
    isClosing.current = false;
  }, [location]);

  // Asks the history itself, since a second tap or a late reply can come before the next render.
  const isOnTop = (): boolean =>
    (history.state as { usr?: string | null } | null)?.usr?.endsWith(layer) ?? false;
  return {
    isOpen: below.includes(layer),
    open() {
      if (!isOnTop()) void navigate({ search: location.search }, { state: below + layer });
    },
    close() {
      if (!isOnTop() || isClosing.current) return;
      isClosing.current = true;
      void navigate(-1);
    },
  };
}
