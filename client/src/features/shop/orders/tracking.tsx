import type { ReactNode } from 'react';
import { trackingUrl } from '../../../../../server/rules/shipping.ts';

/** For an order that has shipped. */
export function Tracking({ number }: { number: string | null }): ReactNode {
  if (!number) return <p>It went as a stamped letter, so it has no tracking number.</p>;
  return (
    <p>
      Tracking number:{' '}
      <a href={trackingUrl(number)} target="_blank" rel="noreferrer">
        {number}
      </a>
    </p>
  );
}
