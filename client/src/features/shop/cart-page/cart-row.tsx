import { type ReactNode, useState } from 'react';
import { formatCents } from '../../../../../server/rules/money.ts';
import { MAY_COME_BACK, mayComeBack, productName, unitPrice } from '../../../lib/product.ts';
import { Button } from '../../../ui/button.tsx';
import { Line } from '../../../ui/line-list.tsx';
import { Picture } from '../../../ui/picture.tsx';
import { Price } from '../../../ui/price.tsx';
import { AddToCartButton } from '../cart/add-to-cart-button.tsx';
import { reduceQuantity, removeFromCart, useCartChange } from '../cart/cart-changes.ts';
import { priceWhenAdded } from '../cart/cart-storage.ts';
import { ProductDialog } from '../catalog/product-dialog.tsx';
import styles from './cart-row.module.css';
import type { CartLine, Listing } from './use-cart-lines.ts';

function RemoveButton({ line }: { line: CartLine }): ReactNode {
  const removesLine = line.quantity === 1 || !line.listing;
  const change = useCartChange(removesLine ? removeFromCart : reduceQuantity);
  return (
    <Button
      tone="stone"
      size="small"
      busy={change.isPending}
      onClick={() => change.mutate(line.product)}
    >
      {removesLine ? 'Remove' : 'Remove One'}
    </Button>
  );
}

function describeShortage({ item, variant }: Listing): string {
  if (item.releaseAt) return 'Not on sale yet';
  if (mayComeBack(variant)) return MAY_COME_BACK;
  return variant.stock === 0 ? 'Out of Stock' : `Only ${variant.stock} left`;
}

function PriceChange({ variant }: Pick<Listing, 'variant'>): ReactNode {
  const [was, now] = [priceWhenAdded(variant.id), unitPrice(variant)];
  if (was === null || was === now) return null;
  return (
    <p>
      The price went {now > was ? 'up' : 'down'} from {formatCents(was)} since you added it.
    </p>
  );
}

export function CartRow({ line }: { line: CartLine }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const remove = <RemoveButton line={line} />;

  if (!line.listing) {
    return (
      <Line picture={<Picture url={null} alt="" />} name="Vanished loot" end={remove}>
        <p className={styles.warning}>This is no longer for sale. Remove it to check out.</p>
      </Line>
    );
  }

  const { item, variant } = line.listing;
  const name = productName(item.name, item.variants.length > 1 ? variant.name : '');
  const picture = (
    <button type="button" className={styles.open} onClick={() => setOpen(true)}>
      <Picture
        url={item.images[0]?.url}
        srcSet={item.images[0]?.srcSet}
        sizes="96px"
        alt={`View ${name}`}
      />
    </button>
  );
  return (
    <Line picture={picture} name={name} end={remove}>
      <Price offer={variant} />
      <p className="quiet">Quantity: {line.quantity}</p>
      <div className={styles.warning} role="status">
        {variant.stock < line.quantity && <p>{describeShortage(line.listing)}</p>}
        <PriceChange variant={variant} />
      </div>
      {isOpen && (
        <ProductDialog item={{ ...item, name }} variant={variant} onClose={() => setOpen(false)}>
          <AddToCartButton variant={variant} quantity={1} />
        </ProductDialog>
      )}
    </Line>
  );
}
