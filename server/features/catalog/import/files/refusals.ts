import { MAX_IMPORT_ROWS } from '../../../../contract/limits.ts';
import { ShopError } from '../../../../platform/errors.ts';

export function badFile(message: string): ShopError {
  return new ShopError('BAD_INPUT', message);
}

export function tooManyRows(what = 'rows'): ShopError {
  const most = MAX_IMPORT_ROWS.toLocaleString('en-US');
  return new ShopError(
    'TOO_LARGE',
    `A file can hold ${most} ${what} at most. Split it, and import each part.`,
  );
}

export function unknownFormat(): ShopError {
  return badFile(
    'This is not a product file from Shopify, Etsy, Square, WooCommerce or Big Cartel. A sheet of your own needs a row of headings with "name" and at least one of "price", "stock", "variant", "category" and "description".',
  );
}
