import type { ImportFormat } from '../../../../contract/import.ts';
import { MAX_IMPORT_ROWS } from '../../../../contract/limits.ts';
import type { Listing, Report } from '../listing.ts';
import { type DecimalMark, markIn } from './numbers.ts';
import { badFile, tooManyRows, unknownFormat } from './refusals.ts';
import { headingKey, Row } from './row.ts';

/** How far down the headings may be, under titles and empty rows. */
export const HEADER_DEPTH = 50;

export interface NumberedRow {
  number: number;
  cells: string[];
}

export interface Grid {
  /** None is empty. */
  lines: NumberedRow[];
  /** The decimal mark of such files, for when no cell shows it. */
  usualMark: DecimalMark | null;
}

export interface TableFormat {
  format: ImportFormat;
  /** `has` tells whether there is a column under any of these headings. */
  recognises: (has: (...headings: string[]) => boolean) => boolean;
  read: (rows: Row[], headings: string[]) => Iterable<Listing>;
}

/** The fence that comes along with a table copied from a chat counts as blank too. */
export function isBlank(cells: string[]): boolean {
  return cells.every((cell) => /^(```\w*)?$/.test(cell.trim()));
}

export function formatOf(cells: string[], formats: TableFormat[]): TableFormat | undefined {
  const keys = new Set(cells.map(headingKey));
  const has = (...headings: string[]): boolean => headings.some((h) => keys.has(headingKey(h)));
  return formats.find(({ recognises }) => recognises(has));
}

function findMark({ lines, usualMark }: Grid): DecimalMark | null {
  const marks = new Set(lines.flatMap(({ cells }) => cells.flatMap((cell) => markIn(cell) ?? [])));
  return marks.size > 1 ? null : ([...marks][0] ?? usualMark);
}

/** A stray delimiter shifts every later cell into the wrong column. */
function checkWidths(header: NumberedRow, body: NumberedRow[]): void {
  const width = header.cells.length;
  const allRunOver = body.every(({ cells }) => cells.length > width) && body.length > 1;
  const wide = body.find(
    ({ cells }) => cells.length > width && !(allRunOver && isBlank(cells.slice(width))),
  );
  if (!wide) return;
  throw badFile(
    `Row ${wide.number} has ${wide.cells.length} cells under ${width} headings. Put quotation marks around a cell that holds the separator, as in "1,50".`,
  );
}

function isTotal({ cells }: NumberedRow): boolean {
  const words = cells.filter((cell) => /\p{L}/u.test(cell));
  return /^(grand |sub)?totals?:?$/i.test(words.join().trim());
}

export function readTable(
  grid: Grid,
  formats: TableFormat[],
  report: Report,
): { format: ImportFormat; listings: Iterable<Listing> } {
  const header = grid.lines.find(({ cells }) => formatOf(cells, formats));
  const format = header && formatOf(header.cells, formats);
  if (!format) throw unknownFormat();
  const body = grid.lines.filter(
    ({ number, cells }) =>
      number > header.number && header.cells.some((heading, i) => heading !== cells[i]),
  );
  if (body.length > MAX_IMPORT_ROWS) throw tooManyRows();
  const last = body.at(-1);
  if (last && isTotal(last)) {
    report(last.number, 'This row is a total, so it is left out.');
    body.pop();
  }
  checkWidths(header, body);

  const context = { header, mark: findMark(grid), report, columns: new Map<string, number>() };
  const rows = body.map((line) => new Row(line, context));
  return { format: format.format, listings: format.read(rows, header.cells) };
}
