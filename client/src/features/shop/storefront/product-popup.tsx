import { type ReactNode, useState } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import type { Item, Variant } from '../../../../../server/contract/catalog.ts';
import { KEYCHAINS_SLUG, UNTRACKED_STOCK } from '../../../../../server/contract/limits.ts';
import { categoryPath } from '../../../../../server/rules/paths.ts';
import { MAY_COME_BACK, mayComeBack } from '../../../lib/offer.ts';
import { ProductDialog } from '../catalog/product-dialog.tsx';
import { FROM_LIST } from '../catalog/product-links.ts';
import { PreOrder } from '../checkout/pre-order.tsx';
import { Purchase } from '../checkout/purchase.tsx';
import { QuantityChoice, VariantChoice } from './product-choices.tsx';
import styles from './product-popup.module.css';
import { Teaser } from './teaser.tsx';

function availability(item: Item, variant: Variant): string {
  const { stock } = variant;
  if (mayComeBack(variant)) return MAY_COME_BACK;
  if (stock >= UNTRACKED_STOCK) return 'In stock';
  if (stock > 0) return `${stock} in stock`;
  return item.categories.includes(KEYCHAINS_SLUG) ? 'Pre-orders available soon!' : 'None left';
}

interface ProductPopupProps {
  item: Item;
  categorySlug: string;
}

export function ProductPopup({ item, categorySlug }: ProductPopupProps): ReactNode {
  const navigate = useNavigate();
  const openedFromList = useLocation().state === FROM_LIST;
  const [variantId, setVariantId] = useState(item.variants.find(({ stock }) => stock > 0)?.id);
  const [wanted, setWanted] = useState(1);

  const variant = item.variants.find(({ id }) => id === variantId) ?? item.variants[0];
  if (!variant) return null;
  const most = Math.min(variant.stock, item.maxPerPurchase);
  const quantity = Math.max(1, Math.min(wanted, most));
  const link = item.paymentLink;

  function close(): void {
    void (openedFromList ? navigate(-1) : navigate(categoryPath(categorySlug), { replace: true }));
  }

  if (item.releaseAt) {
    return (
      <ProductDialog item={item} variant={variant} onClose={close}>
        <Teaser releaseAt={item.releaseAt} />
      </ProductDialog>
    );
  }
  return (
    <ProductDialog
      item={item}
      variant={variant}
      availability={availability(item, variant)}
      onClose={close}
    >
      <div className={styles.choices}>
        {item.variants.length > 1 && (
          <VariantChoice variants={item.variants} value={variant.id} onChange={setVariantId} />
        )}
        {!link && most > 0 && <QuantityChoice most={most} value={quantity} onChange={setWanted} />}
      </div>
      {link ? (
        <PreOrder link={link} inStock={most > 0} />
      ) : (
        <Purchase variant={variant} quantity={quantity} />
      )}
    </ProductDialog>
  );
}
