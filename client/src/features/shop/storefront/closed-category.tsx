import { type ReactNode, useEffect, useRef } from 'react';
import { useNavigate } from 'react-router-dom';
import { notify } from '../../../lib/notify.ts';

/** The router numbers the entries it makes, from 0 for the page that the visitor arrived on. */
function hasEarlierPage(): boolean {
  return Boolean((history.state as { idx?: number } | null)?.idx);
}

/** Says that the category is not open yet, and sends the visitor back. */
export function ClosedCategory({ things }: { things: string }): ReactNode {
  const navigate = useNavigate();
  const hasLeft = useRef(false);
  useEffect(() => {
    if (hasLeft.current) return;
    hasLeft.current = true;
    notify.info(`No ${things} yet`);
    void (hasEarlierPage() ? navigate(-1) : navigate('/shop', { replace: true }));
  }, [navigate, things]);
  return null;
}
