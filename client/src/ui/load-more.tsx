import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { Button } from './button.tsx';
import styles from './load-more.module.css';

/** Fetches the next page as the end of a list comes near, or when pressed. */
export function LoadMore({ query }: { query: UseInfiniteQueryResult }): ReactNode {
  const { hasNextPage, isFetching, isFetchingNextPage, isError, fetchNextPage } = query;
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    // After a failure only the button retries, so that an outage causes no request loop.
    if (!ref.current || isFetching || isError) return undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some((entry) => entry.isIntersecting)) void fetchNextPage();
      },
      { rootMargin: '600px' },
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);

  if (!hasNextPage) return null;
  return (
    <div ref={ref} className={styles.more}>
      <Button tone="secondary" busy={isFetchingNextPage} onClick={() => void fetchNextPage()}>
        {isFetchingNextPage ? 'Loading...' : 'Load More'}
      </Button>
    </div>
  );
}
