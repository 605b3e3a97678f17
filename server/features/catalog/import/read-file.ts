import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { ImportFormat, ImportProblem } from '../../../contract/import.ts';
import { IMPORT_UPLOAD, MAX_IMPORT_ROWS } from '../../../contract/limits.ts';
import { ShopError } from '../../../platform/errors.ts';
import { checkListing } from './check-listing.ts';
import { decode, readCsv } from './files/csv.ts';
import { badFile, tooManyRows } from './files/refusals.ts';
import { formatOf, readTable } from './files/table.ts';
import { readBigCartel } from './formats/big-cartel.ts';
import { etsy } from './formats/etsy.ts';
import { sheet } from './formats/sheet.ts';
import { shopify } from './formats/shopify.ts';
import { square } from './formats/square.ts';
import type { Listing, ListingFile, Report } from './listing.ts';

/** Our own sheet asks the least of its headings, so it is tried last. */
const TABLE_FORMATS = [shopify, etsy, square, sheet];
const LISTINGS_PER_TURN = 100;

const isHeader = (cells: string[]): boolean => formatOf(cells, TABLE_FORMATS) !== undefined;

async function open(
  content: Buffer,
  report: Report,
): Promise<{ format: ImportFormat; listings: Iterable<Listing> }> {
  if (content.toString('latin1', 0, 4) === 'PK\x03\x04') {
    const { readWorkbook } = await import('./files/workbook.ts');
    return readTable(await readWorkbook(content, isHeader), TABLE_FORMATS, report);
  }
  const text = decode(content);
  if (!text.trim()) throw badFile('This file is empty.');
  if (/^\s*(\{|\[\s*[{\]])/.test(text)) {
    return { format: 'bigcartel', listings: readBigCartel(text, report) };
  }
  return readTable(await readCsv(text, isHeader), TABLE_FORMATS, report);
}

/** Goes by the content, never by the file's name. Refuses what it cannot read with a `ShopError`. */
export async function readListingFile(content: Buffer): Promise<ListingFile> {
  if (content.length > IMPORT_UPLOAD.maxBytes) {
    throw new ShopError('TOO_LARGE', IMPORT_UPLOAD.tooLarge);
  }
  const problems: ImportProblem[] = [];
  const report: Report = (row, message) => problems.push({ row, message });
  const opened = await open(content, report);

  const listings: Listing[] = [];
  let variants = 0;
  for (const listing of opened.listings) {
    variants += listing.variants.length;
    if (variants > MAX_IMPORT_ROWS) throw tooManyRows('variants');
    if (listings.push(checkListing(listing, report)) % LISTINGS_PER_TURN === 0)
      await yieldToEventLoop();
  }
  if (listings.length + problems.length === 0) throw badFile('This file holds no products.');
  return { format: opened.format, listings, problems };
}
