import * as z from 'zod';
import { MAX_IMPORT_ROWS } from '../../../../contract/limits.ts';
import { readCents, Unreadable } from '../files/numbers.ts';
import { badFile, tooManyRows } from '../../../../platform/sheets/grid.ts';
import { quote } from '../files/row.ts';
import { cleanText, toPlain } from '../files/text.ts';
import { fold, type ListedVariant, type Listing, type Report } from '../listing.ts';

const text = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => cleanText(String(value ?? '')));

function listOf<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>[]> {
  return z
    .array(z.object(shape))
    .nullish()
    .transform((list) => list ?? []);
}

const product = z.object({
  id: text,
  name: text,
  description: text,
  price: text,
  default_price: text,
  status: text,
  on_sale: z.boolean().nullish(),
  categories: listOf({ name: text }),
  images: listOf({ url: text, secure_url: text }),
  options: listOf({ name: text, price: text, sold_out: z.boolean().nullish() }),
});
type Product = z.output<typeof product>;

const entries = z.array(z.looseObject({ name: z.unknown() }));
const file = entries.or(z.object({ products: entries }).transform(({ products }) => products));

function readVariants(item: Product, row: number, report: Report): ListedVariant[] {
  const options =
    item.options.length > 0 ? item.options : [{ name: '', price: '', sold_out: null }];
  return options.map((option) => {
    const given = option.price || item.default_price || item.price;
    const price = given ? readCents(given, '.') : undefined;
    if (price instanceof Unreadable) {
      report(row, `The price ${quote(given)} ${price.why}, so it is left out.`);
    }
    return {
      row,
      name: options.length === 1 && ['Default', item.name].includes(option.name) ? '' : option.name,
      price: price instanceof Unreadable ? undefined : price,
      stock: option.sold_out || item.status === 'sold-out' ? 0 : undefined,
    };
  });
}

function parseEntries(json: string): unknown[] {
  try {
    return file.parse(JSON.parse(json));
  } catch (error) {
    throw badFile(
      error instanceof SyntaxError
        ? `This JSON file is damaged or cut short (${error.message.replace(/\s+/g, ' ')}). Download it again.`
        : "This JSON file is not Big Cartel's list of products.",
    );
  }
}

export function* readBigCartel(json: string, report: Report): Generator<Listing> {
  const list = parseEntries(json);
  if (list.length > MAX_IMPORT_ROWS) throw tooManyRows('products');
  for (const [index, entry] of list.entries()) {
    const row = index + 1;
    const { data: item, error } = product.safeParse(entry);
    if (!item) {
      const field = error.issues[0]?.path.join('.') ?? '';
      throw badFile(`Product ${row}: "${field}" is not as Big Cartel writes it.`);
    }
    if (item.on_sale) report(row, 'This is a sale price. Big Cartel does not give the usual one.');
    if (item.status === 'coming-soon') report(row, 'Big Cartel has this as coming soon.');
    yield {
      row,
      key: item.id || fold(item.name),
      name: item.name,
      categories: item.categories.map(({ name }) => name),
      details: { description: toPlain(item.description) || undefined },
      pictures: item.images.map((image) => ({ url: image.secure_url || image.url, alt: '' })),
      variants: readVariants(item, row, report),
    };
  }
}
