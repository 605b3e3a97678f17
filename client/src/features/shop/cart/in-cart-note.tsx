import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Variant } from '../../../../../server/contract/catalog.ts';
import { useCart } from './cart-queries.ts';

interface InCartNoteProps {
  variant: Variant;
  /** Shown while the cart has none. */
  children: ReactNode;
}

/** A popup hides the header's count, so it says itself what the cart holds. */
export function InCartNote({ variant, children }: InCartNoteProps): ReactNode {
  const line = useCart().data?.find(({ product }) => product === variant.id);
  if (!line) return children;
  return (
    <p className="quiet">
      {line.quantity} in your cart. <Link to="/cart">Go to cart</Link>
    </p>
  );
}
