import { MAX_PRICE } from '../../../../contract/limits.ts';

export type DecimalMark = '.' | ',';

/** Why a cell cannot be read, as the end of a sentence about it. */
export class Unreadable {
  readonly why: string;

  constructor(why: string) {
    this.why = why;
  }
}

/** With a decimal point, then with a decimal comma. */
const SPELLINGS = [
  { mark: '.', pattern: /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.(\d*))?$/ },
  { mark: ',', pattern: /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/ },
];
const NEGATIVE = /^(?:[-−]\s*[\d.,]+|[\d.,]+-|\([\d.,]+\))$/;
const DOLLARS = /^(?:US\s?\$|\$|USD)\s*|\s*(?:US\s?\$|\$|USD)$/gi;
const OTHER_CURRENCY = /\p{Sc}|^[A-Z]{3}\s*\d|\d\s*(?:[A-Z]{3}|kr\.?|zł)$/u;

/** The mark that a cell such as 12.50 or 12,5 proves the file to use. */
export function markIn(cell: string): DecimalMark | undefined {
  return /^\$?\d+([.,])\d\d?$/.exec(cell)?.[1] as DecimalMark | undefined;
}

/** `mark` settles a number such as 1,250, which can be read in two ways. */
export function readNumber(text: string, mark: DecimalMark | null): number | Unreadable {
  if (NEGATIVE.test(text)) return new Unreadable('is below zero');
  if (/^\d(\.\d+)?e[+-]?\d\d?$/i.test(text)) return Number(text);
  const digits = text.normalize('NFKC').replace(/^\+/, '');
  const readings = SPELLINGS.flatMap((spelling) => {
    const [, whole = '', fraction = ''] = spelling.pattern.exec(digits) ?? [];
    const value = Number(`${whole.replace(/\D/g, '')}.${fraction}`);
    return Number.isNaN(value) ? [] : { mark: spelling.mark, value };
  });
  const [first, second] = readings;
  if (!first) return new Unreadable('is not a number');
  if (!second || second.value === first.value) return first.value;
  const settled = readings.find((reading) => reading.mark === mark);
  return settled?.value ?? new Unreadable(`could mean ${first.value} or ${second.value}`);
}

/** Nobody writes a price or a count with three decimals, so 1.250 is never taken for 1.25. */
function readAmount(text: string, mark: DecimalMark | null): number | Unreadable {
  return readNumber(text, mark && text.at(-4) === mark ? null : mark);
}

export function readCents(text: string, mark: DecimalMark | null): number | Unreadable {
  const bare = text.replace(DOLLARS, '').replace(/^-\$/, '-');
  if (OTHER_CURRENCY.test(bare)) return new Unreadable('is not in US dollars');
  const dollars = readAmount(bare, mark);
  if (dollars instanceof Unreadable) return dollars;
  const cents = Math.round(dollars * 100);
  if (cents > MAX_PRICE) return new Unreadable('is more than the shop can charge');
  return Math.abs(dollars * 100 - cents) < 1e-6 ? cents : new Unreadable('has part of a cent');
}

export function readCount(
  text: string,
  mark: DecimalMark | null,
  [min, max]: [number, number],
): number | Unreadable {
  const count = readAmount(text, mark);
  if (count instanceof Unreadable) return count;
  if (Number.isInteger(count) && count >= min && count <= max) return count;
  return new Unreadable(`is not a whole number from ${min} to ${max.toLocaleString('en-US')}`);
}
