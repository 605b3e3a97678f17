import { type ComponentType, lazy, type LazyExoticComponent, useEffect } from 'react';
import { notify } from './notify.ts';

/** React's `lazy`, for a named export: its code is downloaded when it is first shown. */
export function onDemand<Props>(
  load: () => Promise<ComponentType<Props>>,
): LazyExoticComponent<ComponentType<Props>> {
  return lazy(async () => ({ default: await load() }));
}

interface Closable {
  onClose: () => void;
}

function Unavailable({ onClose }: Closable): null {
  useEffect(() => {
    notify.error("That didn't load. Reload the page and try again.");
    onClose();
  }, [onClose]);
  return null;
}

/** `onDemand` for an overlay. If the download fails, it shows a toast and the page stays. */
export function onDemandOverlay<Props extends Closable>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return onDemand<Props>(() => load().catch(() => Unavailable));
}
