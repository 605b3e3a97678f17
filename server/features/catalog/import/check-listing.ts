import { MAX_LENGTHS, MAX_PICTURES, MAX_VARIANTS } from '../../../contract/limits.ts';
import { quote } from './files/row.ts';
import { fold, groupBy, type ListedVariant, type Listing, type Report } from './listing.ts';

function findRepeat(variants: ListedVariant[]): string | undefined {
  const byId = groupBy(variants, ({ id, name }) => (id ? `id:${id}` : `name:${fold(name)}`));
  const [first, second] = [...byId.values()].find((group) => group.length > 1) ?? [];
  if (!first || !second) return undefined;
  const fix = first.id ? "Clear the new one's id" : 'Give each a variant name of its own';
  return `Rows ${first.row} and ${second.row} are the same variant. ${fix}.`;
}

/** Whatever is imported must be something that the product editor can save. */
function findFault({ name, categories, details, variants }: Listing): string | undefined {
  if (!name) return 'It has no name.';
  if (variants.length > MAX_VARIANTS) return `It has over ${MAX_VARIANTS} variants.`;
  const labels = [name, ...categories, ...variants.flatMap((one) => [one.name, one.sku ?? ''])];
  const long = labels.find((label) => label.length > MAX_LENGTHS.name);
  if (long) return `${quote(long)} is over ${MAX_LENGTHS.name} characters long.`;
  if ((details.description ?? '').length > MAX_LENGTHS.description) {
    return `Its description is over ${MAX_LENGTHS.description.toLocaleString('en-US')} characters long.`;
  }
  return findRepeat(variants);
}

function checkPictures({ row, pictures }: Listing, report: Report): Listing['pictures'] {
  const usable = [...groupBy(pictures, ({ url }) => url)].flatMap(([url, [{ alt }]]) => {
    if (/^https?:\/\//i.test(url) && URL.canParse(url) && Buffer.byteLength(url) <= 2000) {
      return { url, alt: alt.slice(0, MAX_LENGTHS.alt) };
    }
    if (url) report(row, `The picture ${quote(url)} is not a web address, so it is left out.`);
    return [];
  });
  if (usable.length > MAX_PICTURES) report(row, `Only its first ${MAX_PICTURES} pictures fit.`);
  return usable.slice(0, MAX_PICTURES);
}

function checkSale(variant: ListedVariant, report: Report): ListedVariant {
  const { row, price, salePrice } = variant;
  if (price === undefined || typeof salePrice !== 'number' || salePrice < price) return variant;
  report(row, 'The sale price is not below the price, so it is left out.');
  return { ...variant, salePrice: null };
}

/** The rules that hold for every format. */
export function checkListing(listing: Listing, report: Report): Listing {
  const skip = listing.skip ?? findFault(listing);
  if (skip) return { ...listing, skip, variants: listing.variants.slice(0, MAX_VARIANTS) };
  const isChoice = listing.variants.length > 1;
  return {
    ...listing,
    categories: listing.categories.filter(Boolean),
    pictures: checkPictures(listing, report),
    variants: listing.variants.map((variant) =>
      checkSale(isChoice && !variant.name ? { ...variant, name: 'Regular' } : variant, report),
    ),
  };
}
