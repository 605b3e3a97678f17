import type { Item, Variant } from '../../../contract/catalog.ts';
import { fieldsWith, pickFields } from '../../../contract/product-fields.ts';
import { offerOf } from '../../../rules/offer.ts';
import { availableStock } from '../../stock/index.ts';
import type { PricedVariant, ShopProduct } from '../records.ts';
import { isReleased, salePriceOf } from '../schedule.ts';

const PUBLIC_FIELDS = fieldsWith('public');

function toVariant(product: ShopProduct, variant: PricedVariant, now: number): Variant {
  const salePrice = salePriceOf(product, variant, now);
  const stockWith = (held: number): number =>
    isReleased(product, now) ? availableStock(variant, held) : 0;
  return {
    id: variant.id,
    name: variant.name,
    price: variant.price / 100,
    stock: stockWith(0),
    held: stockWith(variant.held) - stockWith(0),
    saleDetails: { onSale: salePrice !== null, salePrice },
  };
}

/** Owners leave out the scheme. Anything but a web address is dropped, `javascript:` above all. */
function toWebLink(typed: string | null, publicUrl: string): string | null {
  if (!typed) return null;
  if (/^\/(?!\/)/.test(typed)) return publicUrl + typed;
  const hasScheme = /^[a-z][a-z\d+-]*:/i.test(typed);
  const url = URL.parse(hasScheme ? typed : `https://${typed}`);
  return url && /^https?:$/.test(url.protocol) ? url.href : null;
}

export function toItem(product: ShopProduct, publicUrl: string, now: number): Item {
  const variants = product.variants.map((variant) => toVariant(product, variant, now));
  const released = isReleased(product, now);
  return {
    id: product.id,
    slug: product.slug,
    ...pickFields(product, PUBLIC_FIELDS),
    categories: product.categories.filter(({ isOpen }) => isOpen).map(({ slug }) => slug),
    ...offerOf(variants),
    images: product.pictures.map(({ url, alt, srcSet, width, height }) => ({
      url,
      alt: alt || product.name,
      srcSet,
      width,
      height,
    })),
    dimensions: { width: product.width, height: product.height },
    paymentLink: released ? toWebLink(product.paymentLink, publicUrl) : null,
    releaseAt: released ? null : (product.releaseAt?.toISOString() ?? null),
    variants,
  };
}
