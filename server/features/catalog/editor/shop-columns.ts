import type { ProductRow } from '../../../../db/schema/catalog.ts';
import type { SquareProductValues } from '../../../contract/product-form.ts';
import { isSame } from '../../../rules/product-merge.ts';
import { badField } from './refusals.ts';
import { type Edge, toInstant, toWallTime } from './wall-clock.ts';

/** A sync would otherwise set these, from Square's custom attributes or by a guess. */
const SYNCED = ['width', 'height', 'weight', 'packageType', 'paymentLink'] as const;

/** The columns that the owner decides for any product, Square's too. */
export function shopColumns(
  product: ProductRow,
  typed: SquareProductValues,
  zone: string,
): Partial<ProductRow> {
  function instantOf(field: 'releaseAt' | 'saleStartsAt' | 'saleEndsAt', edge: Edge): Date | null {
    // An instant in a repeated hour would not survive the round trip.
    if (isSame(typed[field], toWallTime(product[field], zone, edge))) return product[field];
    const instant = toInstant(typed[field], zone, edge);
    if (instant !== 'skipped') return instant;
    throw badField(`${field}.time`, 'The clocks skip this time on that day. Pick another.');
  }

  const saleStartsAt = instantOf('saleStartsAt', 'start');
  const saleEndsAt = instantOf('saleEndsAt', 'end');
  if (saleStartsAt && saleEndsAt && saleEndsAt <= saleStartsAt) {
    throw badField('saleEndsAt.date', 'The sale must end after it starts');
  }
  const edited = SYNCED.filter(
    (field) => product.source === 'square' && typed[field] !== product[field],
  );
  const { status, maxPerPurchase, width, height, weight, packageType, paymentLink, mature } = typed;
  return {
    ...{ status, maxPerPurchase, width, height, weight, packageType, paymentLink, mature },
    releaseAt: instantOf('releaseAt', 'start'),
    saleStartsAt,
    saleEndsAt,
    editedFields: [...new Set([...product.editedFields, ...edited])],
  };
}
