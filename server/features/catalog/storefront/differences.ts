import type { Item, Variant } from '../../../contract/catalog.ts';
import type { StockPush } from '../../../contract/live.ts';
import type { Storefront } from './storefront.ts';

function variantsOf({ items }: Storefront): Map<string, Variant> {
  return new Map(items.flatMap(({ variants }) => variants.map((v) => [v.id, v] as const)));
}

/** All that a page shows and a variant's push does not carry. */
export function outlineOf({ categories, items }: Storefront): string {
  const outline = (item: Item): unknown => ({
    ...item,
    ...{ price: null, stock: null, held: null, saleDetails: null },
    variants: item.variants.map(({ id }) => id),
  });
  return JSON.stringify([categories, items.map(outline)]);
}

/** A touched variant is pushed even if it is back where it was: a page may have seen it between. */
export function pushesBetween(
  before: Storefront,
  after: Storefront,
  touched: Set<string>,
): StockPush[] {
  const [was, is] = [variantsOf(before), variantsOf(after)];
  const changed = [...is.values()].filter(
    (variant) =>
      touched.has(variant.id) || JSON.stringify(variant) !== JSON.stringify(was.get(variant.id)),
  );
  return [
    ...changed.map((variant) => ({ type: 'upsert', variant }) as const),
    ...[...was.keys()].filter((id) => !is.has(id)).map((id) => ({ type: 'delete', id }) as const),
  ];
}
