import {
  IMPORT_ACTIONS,
  type ImportAction,
  type ReportedProduct,
} from '../../../../../server/contract/import.ts';

/** Such as "12 new, 1 skipped". */
export function tally(products: ReportedProduct[], words: Record<ImportAction, string>): string {
  return IMPORT_ACTIONS.flatMap((action) => {
    const count = products.filter((product) => product.action === action).length;
    return count > 0 ? `${count.toLocaleString('en-US')} ${words[action]}` : [];
  }).join(', ');
}
