import { useEffect } from 'react';

function warnOfUnload(event: Event): void {
  event.preventDefault();
}

/** The router follows its own links without unloading the page. */
function askBeforeLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link || link.target || link.hash || link.origin !== location.origin) return;
  if (event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  if (!window.confirm('Leave without saving your changes?')) event.preventDefault();
}

/** While `active`, asks before the page is closed or a link is followed. */
export function useWarningOnLeave(active: boolean): void {
  useEffect(() => {
    if (!active) return undefined;
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('beforeunload', (event) => warnOfUnload(event), { signal });
    document.addEventListener('click', (event) => askBeforeLink(event), { signal, capture: true });
    return () => listening.abort();
  }, [active]);
}
