import { type ReactNode, Suspense, useEffect, useRef } from 'react';
import { matchPath, NavigationType, useLocation, useNavigationType } from 'react-router-dom';
import { Bandage, IvBag } from '../features/content/index.ts';
import { Spinner } from '../ui/spinner.tsx';
import { AgeGate } from './age-gate.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { Footer } from './footer.tsx';
import { Header } from './header.tsx';
import { ModeBanner } from './mode-banner.tsx';
import styles from './shell.module.css';

/** A product or an artwork opens on top of its list, so its URL counts as the list's page. */
function pageOf(pathname: string): string {
  const list = matchPath('/shop/:category/*', pathname) ?? matchPath('/gallery/*', pathname);
  return list?.pathnameBase ?? pathname;
}

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const page = pageOf(useLocation().pathname);
  const navigationType = useNavigationType();
  const main = useRef<HTMLElement>(null);
  const shownPage = useRef(page);

  // Resets focus and scroll as a page load would. Back and Forward restore their own scroll.
  useEffect(() => {
    if (shownPage.current === page) return;
    shownPage.current = page;
    main.current?.focus({ preventScroll: true });
    if (navigationType !== NavigationType.Pop) window.scrollTo(0, 0);
  }, [page, navigationType]);

  return (
    <AgeGate>
      <div className={styles.shell}>
        <a className={styles.skip} href="#main">
          Skip to content
        </a>
        <ModeBanner />
        <Header />
        <IvBag />
        <main ref={main} id="main" className={styles.main} tabIndex={-1}>
          <ErrorBoundary resetKey={page}>
            <Suspense fallback={<Spinner />}>{children}</Suspense>
          </ErrorBoundary>
        </main>
        <Bandage />
        <Footer />
      </div>
    </AgeGate>
  );
}
